import {
  type ContentBlock,
  DAEMON_ERROR_MESSAGES,
  isDaemonErrorCode,
  isRecord,
  type LogEvent,
  type Message,
  type MessageContent,
  type SessionEvent,
  type SessionUpdate,
} from "@holdfast/protocol";
import type { Conversation } from "./v7-session.js";

/** Each v7 update repeats its whole message, so past this length deltas that are at hand together are sent as one. */
const MERGE_DELTAS_FROM_CHARS = 8192;

/** A message ends here and another begins, so that an update with two escaped copies of it fits a client's frame. */
const MAX_MESSAGE_CHARS = 8 * 1024 * 1024;
/** Each change between thought and text repeats the message three times, so a message takes few, and a long one fewer. */
const MAX_MESSAGE_BLOCKS = { short: 16, long: 2 };

const STOP_REASONS: Record<string, string> = {
  cancelled: "aborted",
  max_tokens: "length",
  max_turn_requests: "length",
  refusal: "error",
};

type BlockType = "text" | "thinking";
type Assistant = Message & { content: MessageContent[] };

/** An event's messages go on changing, so it must be serialized before the call returns. */
export type Emit = (event: SessionEvent) => void;

/** Turns a log into v7's messages and events: text, thoughts, tool status and the turn's end. */
export class V7Translator {
  #messages: Message[] = [];
  #user: Message | undefined;
  #assistant: Assistant | undefined;
  #assistantChars = 0;
  #block: { type: BlockType; text: string; unsent: string } | undefined;
  readonly #toolNames = new Map<string, string>();

  /** The length of the message that each update now repeats. */
  get streamingChars(): number {
    return this.#assistantChars;
  }

  /** Hands over the messages that have ended since the last call, with the one that has not. */
  takeConversation(): Conversation {
    const messages = this.#messages;
    this.dropEndedMessages();
    return { messages, streamingMessage: this.#assistant && structuredClone(this.#assistant) };
  }

  dropEndedMessages(): void {
    this.#messages = [];
  }

  read(event: LogEvent, at: string, emit: Emit): void {
    const timestamp = Date.parse(at);
    if (event.type === "acp_updates") {
      for (const update of event.updates) this.#readUpdate(update, timestamp, emit);
      // Outside a turn nothing would ever end the message.
      if (!this.#user) this.#endAssistant(emit);
    } else if (event.type === "turn_started") this.#startTurn(event.prompt, timestamp, emit);
    else if (event.type === "turn_ended") this.#endTurn(event, timestamp, emit);
    else if (event.type === "conversation_replaced") this.dropEndedMessages();
  }

  /** Sends the delta that was held back for merging. */
  flush(emit: Emit): void {
    const block = this.#block;
    if (!block || block.unsent === "") return;
    const delta = block.unsent;
    block.unsent = "";
    this.#emitUpdate(emit, `${block.type}_delta`, { delta });
  }

  #startTurn(prompt: ContentBlock[], timestamp: number, emit: Emit): void {
    const message: Message = { role: "user", content: prompt as MessageContent[], timestamp };
    this.#user = message;
    this.#messages.push(message);
    emit({ type: "agent_start" });
    emit({ type: "turn_start" });
    emit({ type: "message_start", message });
    emit({ type: "message_end", message });
  }

  #endTurn({ outcome, prompt }: Extract<LogEvent, { type: "turn_ended" }>, timestamp: number, emit: Emit): void {
    this.flush(emit);
    if (prompt || outcome.status === "cancelled" || (outcome.status === "failed" && !outcome.mayHaveBeenDelivered)) {
      // It never began, and another turn may be running.
      emit({ type: "prompt_not_delivered", outcome });
      return;
    }
    const message = this.#openAssistant(timestamp, emit);
    if (outcome.status === "completed") message.stopReason = STOP_REASONS[outcome.stopReason] ?? "stop";
    else {
      const { code } = outcome.failure;
      message.stopReason = "error";
      message.errorMessage = isDaemonErrorCode(code) ? DAEMON_ERROR_MESSAGES[code] : code;
    }
    this.#endAssistant(emit);
    emit({ type: "turn_end", message, toolResults: [] });
    emit({ type: "agent_end", messages: [this.#user, message], outcome });
    this.#user = undefined;
    this.#toolNames.clear();
  }

  /** Only an update's kind was checked when it was logged. */
  #readUpdate(update: SessionUpdate, timestamp: number, emit: Emit): void {
    const kind = update.sessionUpdate;
    if (kind === "agent_message_chunk" || kind === "agent_thought_chunk") {
      const content: unknown = update.content;
      if (!isRecord(content) || content.type !== "text" || typeof content.text !== "string") return;
      this.#append(kind === "agent_message_chunk" ? "text" : "thinking", content.text, timestamp, emit);
    } else if (kind === "tool_call" || kind === "tool_call_update") {
      this.flush(emit);
      const { toolCallId, status, rawInput: args = {} } = update;
      const known = this.#toolNames.get(toolCallId);
      const toolName = known ?? update.title ?? "tool";
      const result = { content: toolContent(update.content), details: update.rawOutput };
      this.#toolNames.set(toolCallId, toolName);
      if (known === undefined) emit({ type: "tool_execution_start", toolCallId, toolName, args });
      if (status === "completed" || status === "failed") {
        this.#toolNames.delete(toolCallId);
        emit({ type: "tool_execution_end", toolCallId, toolName, result, isError: status === "failed" });
      } else if (known !== undefined)
        emit({ type: "tool_execution_update", toolCallId, toolName, args, partialResult: result });
    }
  }

  #append(type: BlockType, text: string, timestamp: number, emit: Emit): void {
    const maxBlocks = MAX_MESSAGE_BLOCKS[this.#assistantChars < MERGE_DELTAS_FROM_CHARS ? "short" : "long"];
    if (this.#block?.type !== type && (this.#assistant?.content.length ?? 0) >= maxBlocks) this.#endAssistant(emit);
    let rest = text;
    while (this.#assistantChars + rest.length > MAX_MESSAGE_CHARS) {
      const room = MAX_MESSAGE_CHARS - this.#assistantChars;
      const splitsPair = (rest.codePointAt(room - 1) ?? 0) > 0xffff;
      const head = rest.slice(0, room - Number(splitsPair));
      this.#appendDelta(type, head, timestamp, emit);
      this.#endAssistant(emit);
      rest = rest.slice(head.length);
    }
    this.#appendDelta(type, rest, timestamp, emit);
  }

  #appendDelta(type: BlockType, delta: string, timestamp: number, emit: Emit): void {
    const { content } = this.#openAssistant(timestamp, emit);
    if (this.#block?.type !== type) {
      this.#endBlock(emit);
      this.#block = { type, text: "", unsent: "" };
      content.push(contentOf(type, ""));
      this.#emitUpdate(emit, `${type}_start`);
    }
    this.#block.text += delta;
    this.#block.unsent += delta;
    this.#assistantChars += delta.length;
    content[content.length - 1] = contentOf(type, this.#block.text);
    if (this.#assistantChars < MERGE_DELTAS_FROM_CHARS) this.flush(emit);
  }

  #openAssistant(timestamp: number, emit: Emit): Assistant {
    if (!this.#assistant) {
      const counts = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
      const usage = { ...counts, totalTokens: 0, cost: { ...counts, total: 0 } };
      const origin = { api: "acp", provider: "holdfast", model: "acp" };
      this.#assistant = { role: "assistant", content: [], ...origin, usage, stopReason: "stop", timestamp };
      emit({ type: "message_start", message: this.#assistant });
    }
    return this.#assistant;
  }

  #endBlock(emit: Emit): void {
    this.flush(emit);
    if (this.#block) this.#emitUpdate(emit, `${this.#block.type}_end`, { content: this.#block.text });
    this.#block = undefined;
  }

  #endAssistant(emit: Emit): void {
    if (!this.#assistant) return;
    this.#endBlock(emit);
    emit({ type: "message_end", message: this.#assistant });
    this.#messages.push(this.#assistant);
    this.#assistant = undefined;
    this.#assistantChars = 0;
  }

  #emitUpdate(emit: Emit, type: string, fields: object = {}): void {
    const contentIndex = (this.#assistant?.content.length ?? 0) - 1;
    emit({
      type: "message_update",
      message: this.#assistant,
      assistantMessageEvent: { type, contentIndex, ...fields },
    });
  }
}

function contentOf(type: BlockType, text: string): MessageContent {
  return type === "text" ? { type, text } : { type, thinking: text };
}

function toolContent(content: unknown): unknown[] {
  if (!Array.isArray(content)) return [];
  return content.flatMap((part) => (isRecord(part) && part.type === "content" ? [part.content] : []));
}
