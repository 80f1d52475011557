import { homedir } from "node:os";
import { join } from "node:path";
import type { ProviderEvent } from "@holdfast/agent-connection";
import { usageError } from "../failure.js";

export type EventKind = ProviderEvent["kind"];

/** An agent whose own terminal can run hooks. */
export interface Provider {
  name: string;
  /** Its name for each event. */
  events: Record<EventKind, string>;
  /** Its settings, from a project's root. */
  projectFile: string;
  userFile(env: NodeJS.ProcessEnv): string;
  /** How many of its `timeout`'s units make a second. */
  unitsPerSecond: number;
}

const EVENTS = { start: "SessionStart", turn_end: "Stop", pre_compaction: "PreCompact", end: "SessionEnd" };

export const PROVIDERS: readonly Provider[] = [
  {
    name: "claude",
    events: EVENTS,
    projectFile: ".claude/settings.json",
    userFile: (env) => join(env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "settings.json"),
    unitsPerSecond: 1,
  },
  {
    name: "codex",
    events: EVENTS,
    projectFile: ".codex/hooks.json",
    userFile: (env) => join(env.CODEX_HOME || join(homedir(), ".codex"), "hooks.json"),
    unitsPerSecond: 1,
  },
  {
    name: "gemini",
    events: { ...EVENTS, turn_end: "AfterAgent", pre_compaction: "PreCompress" },
    projectFile: ".gemini/settings.json",
    userFile: (env) => join(env.GEMINI_CLI_HOME || homedir(), ".gemini", "settings.json"),
    unitsPerSecond: 1000,
  },
];

/**
 * When a hook gives up, and the `timeout` that it is installed with. At the end, Claude Code allows 1.5 s and Codex
 * takes no more than 3.
 */
export function hookTimes(kind: EventKind): { deadlineMs: number; timeoutSeconds: number } {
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

export function eventsOf(provider: Provider): [EventKind, string][] {
  return Object.entries(provider.events) as [EventKind, string][];
}

/** An event by the provider's name for it or by ours, in any case and with or without dashes. */
export function findEvent(provider: Provider, given: string | undefined): EventKind {
  const plain = (name = ""): string => name.toLowerCase().replace(/[-_]/g, "");
  const found = eventsOf(provider).find((names) => names.map((name) => plain(name)).includes(plain(given)));
  if (found) return found[0];
  const next = `Choose one of: ${Object.values(provider.events).join(", ")}.`;
  throw usageError(`Holdfast records no event of ${provider.name} named ${given}.`, next);
}
