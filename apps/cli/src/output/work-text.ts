/** Words for the work that no prompt asked for: the agent's own turn, and background tasks. */
import type { SessionStatus } from "@holdfast/agent-connection";
import { SafeText } from "./safe-text.js";
import { oneLine } from "./text.js";

function plainLine(text: string): string {
  return oneLine(new SafeText(false).push(text));
}

export function agentTurnText({ agentTurn }: SessionStatus): string {
  const tools = agentTurn?.tools.map(plainLine).join(", ");
  return `a turn that the agent began by itself${tools ? ` (${tools})` : ""}`;
}

export function taskTexts({ backgroundTasks = [] }: SessionStatus): string[] {
  return backgroundTasks.map(({ title, pid }) => plainLine(title) + (pid === undefined ? "" : ` (pid ${pid})`));
}

/** For the state's column of a list. */
export function workNotes({ agentTurn, backgroundTasks = [] }: SessionStatus): string[] {
  const count = backgroundTasks.length;
  return [
    ...(agentTurn ? ["agent's own turn"] : []),
    ...(count > 0 ? [`${count} background task${count === 1 ? "" : "s"}`] : []),
  ];
}
