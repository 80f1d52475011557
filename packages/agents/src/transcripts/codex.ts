import type { TranscriptEntry } from "../hooks.js";
import { fieldsOf, textsIn, textsOf } from "./fields.js";

/** Only events are read: the model's own items also hold what Codex adds in the user's name. */
export function readCodexEntry({ type, payload }: Record<string, unknown>): TranscriptEntry {
  if (type !== "event_msg") return {};
  const event = fieldsOf(payload);
  return { turnId: textsOf(event.turn_id)[0], ...readEvent(event) };
}

function readEvent(event: Record<string, unknown>): TranscriptEntry {
  switch (event.type) {
    case "task_started":
      return { beginsTurn: true };
    case "item_completed":
      return readItem(fieldsOf(event.item));
    case "turn_aborted":
      return { outcome: { status: "cancelled" } };
    case "task_complete":
      if (!event.error) return {};
      return { outcome: { status: "failed", detail: textsOf(fieldsOf(event.error).message)[0] ?? "" } };
    // Older versions write these in place of items.
    case "user_message":
      return { prompt: textsOf(event.message)[0] };
    case "agent_message":
      return { answer: textsOf(event.message)[0] };
    default:
      return {};
  }
}

function readItem({ type, content, changes, status }: Record<string, unknown>): TranscriptEntry {
  if (type === "UserMessage") return { prompt: textsIn(content).join("\n") };
  if (type === "AgentMessage") return { answer: textsIn(content).join("\n") };
  if (type !== "FileChange" || status !== "completed") return {};
  const paths = Object.entries(fieldsOf(changes)).flatMap(([path, change]) =>
    textsOf(path, fieldsOf(change).move_path),
  );
  return { edits: paths.map((path) => ({ path })) };
}
