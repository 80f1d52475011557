import type { SessionStatus } from "@holdfast/agent-connection";
import type { Context } from "../context.js";
import { age, agentName, label } from "../status-text.js";
import { table } from "../table.js";
import { jsonLine } from "../text.js";

const HEADINGS = ["NAME", "STATE", "AGE", "QUEUED", "AGENT", "DIRECTORY"];

export async function run(context: Context): Promise<void> {
  const { output } = context;
  const sessions = await (await context.connect()).listSessions({ all: context.options.all });
  if (output.json) output.write(sessions.map(jsonLine).join(""));
  else if (sessions.length === 0) output.note("No sessions. Start one with: holdfast prompt 'echo hello'");
  else output.write(`${table([HEADINGS, ...sessions.map(row)])}\n`);
}

function row(status: SessionStatus): string[] {
  const notes = [status.permissions.length > 0 && "needs an answer", status.unreachable && "unreachable"];
  const state = [status.state, ...notes].filter(Boolean).join(", ");
  const { createdAt, queuedPrompts, cwd } = status;
  return [
    label(status),
    state,
    age(createdAt),
    String(queuedPrompts),
    status.external ? `${agentName(status)} (external)` : agentName(status),
    cwd,
  ];
}
