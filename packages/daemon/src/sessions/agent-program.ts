import { createRequire } from "node:module";
import type { HolderRecord } from "@holdfast/holder";
import type { AgentCommand, DaemonErrorCode } from "@holdfast/protocol";

/** The session's own agent, or else the shell agent that is installed beside this daemon. */
export function agentProgram(agent: AgentCommand | null): AgentCommand {
  return (
    agent ?? {
      command: process.execPath,
      args: [createRequire(import.meta.url).resolve("@holdfast/shell-agent/program")],
    }
  );
}

/** An agent's end in an operator's words. */
export function describeExit(exit: Extract<HolderRecord, { kind: "exit" }>): {
  detail: string;
  code?: DaemonErrorCode;
} {
  if (exit.startError?.code === "ECWD") return { code: "directory_not_found", detail: exit.startError.message };
  if (exit.startError) {
    const missing = ["ENOENT", "EACCES", "ENOTDIR"].includes(exit.startError.code);
    return { code: missing ? "agent_not_found" : "agent_start_failed", detail: exit.startError.message };
  }
  if (exit.lineTooLong) return { detail: "The agent wrote a line longer than the limit of 64 MiB, and was ended." };
  return {
    detail: exit.signal ? `The agent was killed by ${exit.signal}.` : `The agent exited with status ${exit.code}.`,
  };
}
