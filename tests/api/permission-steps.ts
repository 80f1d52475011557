import type { HoldfastClient } from "@holdfast/agent-connection";

const OPTIONS = [
  { optionId: "yes", name: "Yes", kind: "allow_once" },
  { optionId: "no", name: "No", kind: "reject_once" },
];

/** A scripted agent's step that asks for a tool. */
export function asks(tool: object) {
  const toolCall = { toolCallId: "tool", title: "A tool", ...tool };
  return { request: "session/request_permission", params: { toolCall, options: OPTIONS } };
}

export function runs(command: string) {
  return asks({ kind: "execute", rawInput: { command } });
}

/** How each request in the log was answered, and by which rule or by whom. */
export async function decisions(client: HoldfastClient, session: string) {
  const found: string[] = [];
  for await (const { event } of client.readLog(session)) {
    if (event.type === "permission_resolved") found.push(`${event.decision} by ${event.rule?.text ?? event.by}`);
  }
  return found;
}

/** The first request that waited for a person, after `skipped` such. */
export async function nextQuestion(client: HoldfastClient, session: string, skipped = 0) {
  let seen = 0;
  for await (const { event } of client.readLog(session, { follow: true })) {
    if (event.type === "permission_requested" && event.open && seen++ === skipped) return event.request;
  }
  throw new Error("The session ended with no question.");
}
