import type { SessionUpdate } from "@agentclientprotocol/sdk";
import type { LogEvent } from "@holdfast/agent-connection";
import { noteOf } from "./editor.js";

/** The kinds that every ACP v1 client takes. The log also keeps those that an agent should not have sent. */
const SHOWN_KINDS: ReadonlySet<string> = new Set([
  "user_message_chunk",
  "agent_message_chunk",
  "agent_thought_chunk",
  "tool_call",
  "tool_call_update",
  "plan",
  "available_commands_update",
  "session_info_update",
  "usage_update",
]);
/** These are not passed on: the session's status has the settings as they are now. */
const SETTINGS_KINDS: readonly string[] = ["current_mode_update", "config_option_update"];

/** What an editor shows of an event. It knows the prompt and the end of a turn that is its `own`. */
export function updatesOf(event: LogEvent, own: boolean): SessionUpdate[] {
  switch (event.type) {
    case "acp_updates":
      return event.updates.filter(({ sessionUpdate }) => SHOWN_KINDS.has(sessionUpdate));
    case "turn_started":
      return own ? [] : event.prompt.map((content) => ({ sessionUpdate: "user_message_chunk", content }));
    case "turn_ended":
      if (own || event.outcome.status !== "failed") return [];
      return [noteOf(`The turn failed (${event.outcome.failure.code}). ${event.outcome.failure.detail}`)];
    case "conversation_replaced":
      return [noteOf("The session was restarted fresh: the agent remembers nothing from before this line.")];
    case "state_changed":
      if (event.restore !== "unverified") return [];
      return [noteOf("The agent restored the session but replayed nothing, so it may not remember the earlier turns.")];
    default:
      return [];
  }
}

export function mayChangeSettings(event: LogEvent): boolean {
  if (event.type !== "acp_updates") return event.type === "option_changed" || event.type === "state_changed";
  return event.updates.some(({ sessionUpdate }) => SETTINGS_KINDS.includes(sessionUpdate));
}
