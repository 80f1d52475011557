import { homedir } from "node:os";
import { join } from "node:path";
import type { ProviderEvent } from "@holdfast/agent-connection";
import { AGENTS, type AgentHooks } from "@holdfast/agents";
import { usageError } from "../failure.js";
import type { HookName } from "./settings-text.js";

/** What a hook reports: an event of an episode, or the end of a turn that did not finish. */
export type HookKind = ProviderEvent["kind"] | "cancelled" | "failed";

/** An agent whose own terminal can run hooks. */
export interface Provider extends AgentHooks {
  name: string;
}

export const PROVIDERS: readonly Provider[] = AGENTS.flatMap(({ name, hooks }) => (hooks ? { name, ...hooks } : []));

export function userSettingsFile({ userFile: { variable, defaultDirectory, path } }: Provider): string {
  return join(process.env[variable] || join(homedir(), defaultDirectory), path);
}

/**
 * When a hook gives up, and the `timeout` that it is installed with. At the end, Claude Code allows 1.5 s. Codex takes
 * no more than 3, there and at an interrupt.
 */
export function hookTimes(kind: HookKind): { deadlineMs: number; timeoutSeconds: number } {
  if (kind === "cancelled") return { deadlineMs: 2500, timeoutSeconds: 3 };
  return kind === "end" ? { deadlineMs: 1200, timeoutSeconds: 3 } : { deadlineMs: 8000, timeoutSeconds: 15 };
}

export function providerNamed(given: string | undefined): Provider | undefined {
  return PROVIDERS.find(({ name }) => name === given?.toLowerCase().replace(/-(code|cli)$/, ""));
}

export function findProvider(given: string | undefined): Provider {
  const provider = providerNamed(given);
  if (provider) return provider;
  throw usageError(`Unknown provider: ${given}`, `Choose one of: ${PROVIDERS.map(({ name }) => name).join(", ")}.`);
}

export function eventsOf(provider: Provider): [HookKind, string][] {
  return Object.entries({ ...provider.events, ...provider.unfinishedEvents }) as [HookKind, string][];
}

export function hookName(provider: Provider, event: string): HookName {
  return { event, tail: `hook ${provider.name} ${event}` };
}

/** An event by the provider's name for it or by ours, in any case and with or without dashes. */
export function findEvent(provider: Provider, given: string | undefined): HookKind {
  const plain = (name = ""): string => name.toLowerCase().replace(/[-_]/g, "");
  const found = eventsOf(provider).find((names) => names.map((name) => plain(name)).includes(plain(given)));
  if (found) return found[0];
  const next = `Choose one of: ${eventsOf(provider)
    .map(([, name]) => name)
    .join(", ")}.`;
  throw usageError(`Holdfast records no event of ${provider.name} named ${given}.`, next);
}
