import type { AgentCommand, ApprovalPolicy } from "@holdfast/agent-connection";
import { parseAgent } from "./agent-command.js";
import type { Options } from "./options.js";
import { currentDirectory, parseDurationMs, parsePolicy } from "./values.js";

export interface OpenSettings {
  cwd: string;
  agent: AgentCommand | null | undefined;
  approve: ApprovalPolicy | undefined;
  startTimeoutMs: number | undefined;
}

/** Reads the options of the commands that open a session. */
export function openSettings(options: Options): OpenSettings {
  return {
    cwd: currentDirectory(),
    agent: options.agent === undefined ? undefined : parseAgent(options.agent),
    approve: parsePolicy(options.approve),
    startTimeoutMs: parseDurationMs("start-timeout", options["start-timeout"]),
  };
}
