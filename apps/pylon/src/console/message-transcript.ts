import type * as sdk from "@holdfast/agent-connection";
import { TranscriptFold } from "@holdfast/transcript";
import { outcomeOf } from "../session/translate.js";
import type { PylonEvent } from "../session/types.js";
import { TranscriptRows } from "./transcript-rows.js";
import type { Row } from "./wire.js";

/**
 * Feeds the shared fold where there is no log: from a snapshot, then from live events. Nothing orders the two if they
 * cross, and events lack tools' output, so the messages are read again whenever a turn has ended.
 */
export class MessageTranscript {
  /** Each reading of the messages replaces it. */
  rows: TranscriptRows;
  isLoaded = false;
  readonly hasEarlier = false;
  readonly #onChange: (row?: Row) => void;
  #fold = new TranscriptFold();
  #eventCount = 0;
  #wasReplaced = false;

  constructor(onChange: (row?: Row) => void) {
    this.#onChange = onChange;
    this.rows = new TranscriptRows(onChange);
  }

  onSnapshot({ state, messages, streamingMessage }: sdk.ConnectionSnapshot): void {
    this.#eventCount++;
    this.#rebuild(streamingMessage ? [...messages, streamingMessage] : messages, state.isStreaming);
  }

  onEvent(event: PylonEvent, readMessages: () => Promise<sdk.Message[]> | undefined): void {
    if (event.type === "reset") this.#wasReplaced ||= event.cause === "replaced";
    else if (event.type === "turn_started") this.#feed(logEventOf({ role: "user", content: event.text }));
    else if (event.type === "update") this.#feed({ type: "acp_updates", updates: [event.update] });
    else if (event.type === "turn_ended") this.#feed({ type: "turn_ended", outcome: event.outcome });
    else return;
    const eventCount = ++this.#eventCount;
    if (event.type !== "turn_ended") return;
    readMessages()?.then(
      (messages) => this.#eventCount === eventCount && this.#rebuild(messages, false),
      // The next attach brings a snapshot.
      () => {},
    );
  }

  #rebuild(messages: readonly sdk.Message[], isStreaming: boolean): void {
    this.#fold = new TranscriptFold();
    this.rows = new TranscriptRows(this.#onChange);
    if (this.#wasReplaced) {
      const text = "Fresh start: this daemon keeps no earlier conversation";
      this.rows.putRow({ key: "0", kind: "note", tone: "break", text });
    }
    let turn: sdk.Message[] = [];
    for (const [index, message] of messages.entries()) {
      this.#feed(logEventOf(message, String(index)));
      turn.push(message);
      const next = messages[index + 1];
      if (next ? next.role !== "user" : isStreaming) continue;
      this.#feed({ type: "turn_ended", outcome: outcomeOf(turn) });
      turn = [];
    }
    this.#onChange();
  }

  #feed(event: sdk.LogEvent): void {
    for (const item of this.#fold.take({ event })) this.rows.put(item);
  }
}

/** A v7 message as a log would hold it. The fold trusts no field of an update. */
function logEventOf({ role, content, toolCallId, isError }: Partial<sdk.Message>, messageId?: string): sdk.LogEvent {
  const parts = typeof content === "string" ? [{ type: "text", text: content }] : [content ?? []].flat();
  const blocks = parts.map((part) => Object(part));
  if (role === "user") return { type: "turn_started", prompt: blocks };
  let updates: object[] = [];
  if (role === "assistant") updates = blocks.map((block) => updateOf(block, messageId));
  else if (role === "toolResult") {
    const output = blocks.map((block) => ({ type: "content", content: block }));
    const status = isError ? "failed" : "completed";
    updates = [{ sessionUpdate: "tool_call_update", toolCallId, status, content: output }];
  }
  return { type: "acp_updates", updates: updates as sdk.SessionUpdate[] };
}

function updateOf(block: Record<string, unknown>, messageId: string | undefined): object {
  const { type, id, name, thinking, arguments: rawInput } = block;
  if (type === "toolCall")
    return { sessionUpdate: "tool_call", toolCallId: id, title: name, status: "in_progress", rawInput };
  if (type === "thinking")
    return { sessionUpdate: "agent_thought_chunk", messageId, content: { type: "text", text: thinking } };
  return { sessionUpdate: "agent_message_chunk", messageId, content: block };
}
