export const say = (text: string, messageId?: string) => ({
  sessionUpdate: "agent_message_chunk",
  content: { type: "text", text },
  messageId,
});
export const tool = (toolCallId: string, fields = {}, as = "start") => ({
  sessionUpdate: as === "start" ? "tool_call" : "tool_call_update",
  toolCallId,
  ...fields,
});
export const updates = (...list) => ({ type: "acp_updates", updates: list });
export const turn = (text: string) => ({ type: "turn_started", prompt: [{ type: "text", text }] });
export const DONE = {
  type: "turn_ended",
  outcome: { status: "completed", stopReason: "end_turn", denials: 0, endedByDenial: false },
};

/** A request and its answer. */
export function ask(requestId: string, toolCall) {
  const options = [{ optionId: "yes", name: "Yes", kind: "allow_once" }];
  return [
    { type: "permission_requested", request: { requestId, toolCall, options }, open: true },
    { type: "permission_resolved", requestId, decision: "allowed", optionId: "yes", by: "client" },
  ];
}

export function toRecords(events) {
  let sequence = 0;
  return events.map((event) => {
    sequence += event.updates?.length ?? 1;
    return { event, cursor: { generation: "g", sequence }, at: "2026-01-01T00:00:00Z" };
  });
}

/** Each item's last version, in the order in which they began. */
export function latest(items) {
  return [...new Map(items.map((item) => [item.key, item])).values()];
}
