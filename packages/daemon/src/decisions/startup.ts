/** A session's additional directories and system prompt, which go with each request that creates or restores it. */
import { type AgentStartupParams, type Failure, isRecord } from "@holdfast/protocol";
import type { AgentProfile } from "@holdfast/store";
import { objectOr } from "../acp/read-payloads.js";
import type { Draft } from "./draft.js";

type Option = keyof AgentStartupParams;

/** ACP has one name for each option's parameter and its session capability. */
const OPTION_NAMES: Readonly<Record<Option, string>> = {
  additionalDirectories: "additional directories",
  systemPrompt: "a system prompt",
};

/** `stored` with `given` laid over it, without what is empty. */
export function mergeStartup(
  stored: AgentStartupParams = {},
  given: AgentStartupParams,
): AgentStartupParams | undefined {
  const { additionalDirectories = stored.additionalDirectories, systemPrompt = stored.systemPrompt } = given;
  const merged = {
    ...(additionalDirectories?.length && { additionalDirectories: [...new Set(additionalDirectories)] }),
    ...(systemPrompt && { systemPrompt }),
  };
  return Object.keys(merged).length > 0 ? merged : undefined;
}

export function unofferedOptions(startup: AgentStartupParams | undefined, profile?: AgentProfile): Option[] {
  const offered = objectOr(profile?.offers?.capabilities.sessionCapabilities);
  return (Object.keys(startup ?? {}) as Option[]).filter((option) => !isRecord(offered[option]));
}

/**
 * Why this agent may not start, if it lacks an option. One that the session's agent never offered is forgotten, or
 * every later start would fail too.
 */
export function refuseUnoffered(draft: Draft, profile: AgentProfile): Failure | undefined {
  const { record, binding } = draft.model;
  const lacking = unofferedOptions(record.startup, profile);
  if (lacking.length === 0) return undefined;
  const names = lacking.map((option) => OPTION_NAMES[option]).join(" or ");
  const neverOffered = unofferedOptions(record.startup, binding?.profile);
  if (lacking.some((option) => !neverOffered.includes(option))) {
    return {
      code: "agent_lacks_option",
      detail: `The agent no longer offers to take ${names}. Install a version that does.`,
    };
  }
  const kept = Object.entries(record.startup ?? {}).filter(([option]) => !lacking.includes(option as Option));
  draft.setRecord({ startup: mergeStartup({}, Object.fromEntries(kept)) });
  return {
    code: "agent_lacks_option",
    detail: `The agent does not offer to take ${names}. The session has not kept that.`,
  };
}

/** The options as ACP's parameters. */
export function startupParams({ additionalDirectories, systemPrompt: text }: AgentStartupParams = {}): object {
  return { additionalDirectories, systemPrompt: text && { mode: "append", content: [{ type: "text", text }] } };
}
