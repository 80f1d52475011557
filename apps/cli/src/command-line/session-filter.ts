import { realpathSync } from "node:fs";
import type { SessionFilter, SessionStateName } from "@holdfast/agent-connection";
import { usageError } from "../failure.js";
import type { OptionSpecs, OptionValues } from "./options.js";

const STATES: readonly SessionStateName[] = [
  "new",
  "starting",
  "idle",
  "busy",
  "parked",
  "lost",
  "blocked",
  "closed",
  "external",
];

export const FILTER_OPTIONS = {
  state: {
    type: "string",
    multiple: true,
    value: "STATE",
    help: "Only those in this state, or in one of these: idle,busy",
  },
  cwd: { type: "string", value: "DIR", help: "Only those in this directory or below it" },
  name: { type: "string", value: "TEXT", help: "Only those with this text in their names" },
  using: { type: "string", value: "AGENT", help: "Only those of the agent with this name or program" },
  limit: { type: "string", value: "N", help: "Only the newest N" },
} as const satisfies OptionSpecs;

export function sessionFilter(options: OptionValues<typeof FILTER_OPTIONS> & { host?: string }): SessionFilter {
  const { cwd, name, using: agent, host } = options;
  const states = options.state?.flatMap((list) => list.split(",")).map(stateNamed);
  const limit = options.limit === undefined ? undefined : Number(options.limit);
  if (limit !== undefined && !(Number.isSafeInteger(limit) && limit >= 1))
    throw usageError(`--limit takes a whole number from 1 up, not: ${options.limit}`);
  return { states, cwd: cwd === undefined || host !== undefined ? cwd : realOrGone(cwd), name, agent, limit };
}

function stateNamed(word: string): SessionStateName {
  const state = STATES.find((each) => each === word.trim());
  if (!state) throw usageError(`--state takes ${STATES.join(", ")}, not: ${word}`);
  return state;
}

/** Sessions outlive their directories, so one that is gone can still be asked for. */
function realOrGone(directory: string): string {
  try {
    return realpathSync(directory);
  } catch {
    return directory;
  }
}
