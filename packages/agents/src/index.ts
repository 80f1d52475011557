import type { Agent } from "./agent.js";
import { claude } from "./agents/claude.js";
import { codex } from "./agents/codex.js";
import { copilot } from "./agents/copilot.js";
import { cursor } from "./agents/cursor.js";
import { gemini } from "./agents/gemini.js";
import { goose } from "./agents/goose.js";
import { kimi } from "./agents/kimi.js";
import { opencode } from "./agents/opencode.js";
import { qwen } from "./agents/qwen.js";

export type { Agent, AgentHooks, TurnSignal } from "./agent.js";
export type { Asking } from "./asking.js";
export type { TranscriptEntry } from "./hooks.js";
export { type AgentLogin, findKeyMethod } from "./login.js";
export type { FieldPath, OutcomeSignals, RetrySignal } from "./outcome-signals.js";
export type { ToolInput } from "./tool-input.js";

/** The agents that have a name with no config, in alphabetical order. */
export const AGENTS: readonly Agent[] = [claude, codex, copilot, cursor, gemini, goose, kimi, opencode, qwen];

/** The name of the agent that is part of Holdfast. It has no command, so it is not in {@link AGENTS}. */
export const SHELL_AGENT = "shell";

/** The known agent that a program is: by what it calls itself once it has said so, and else by its file's name. */
export function identifyAgent(command: string | undefined, reportedName?: string): Agent | undefined {
  if (reportedName !== undefined) return AGENTS.find((agent) => agent.reportedName === reportedName);
  return AGENTS.find((agent) => agent.command === command?.split("/").at(-1));
}
