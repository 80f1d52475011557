import {
  isRecord,
  type LogEvent,
  type Message,
  type SessionEvent,
  type SessionUpdate,
  type StopReason,
  type TurnOutcome,
} from "@holdfast/protocol";

const STOP_REASONS: Readonly<Record<string, StopReason>> = { length: "max_tokens", aborted: "cancelled" };

/** A conversation at one moment. */
export interface MessageHistory {
  messages: readonly Message[];
  streamingMessage?: Message;
  isStreaming: boolean;
}

/** What has been emitted of the turn that began with the last user's message. */
interface TranslatedTurn {
  /** Finds that message in a transcript. */
  key: string | undefined;
  running: boolean;
  /** The assistant's messages that have ended: how many, and the last. */
  answers: number;
  lastAnswer: Message | undefined;
  /** How many characters have been emitted of each part of the assistant's current message. */
  emittedLengths: number[];
  tools: Map<string, "running" | "ended">;
}

/**
 * Turns v7 events into log events: text, thoughts, tool status and a turn's start and end. Prime drops events for a
 * client that lags and sends a transcript instead, so each change is worked out from the message so far.
 */
export class Translator {
  #turn = newTurn(undefined, false);
  #pendingEvents: LogEvent[] = [];

  translate(event: SessionEvent): LogEvent[] {
    const message = isRecord(event.message) ? (event.message as Message) : undefined;
    const { type, toolCallId, toolName } = event;
    if (type === "agent_start") this.#turn.running = true;
    else if (type === "agent_end") this.#end(event.outcome);
    else if (type === "message_end" && message) this.#message(message);
    else if (type === "message_update" && message?.role === "assistant") this.#grow(message);
    else if (type === "tool_execution_start") this.#startTool(toolCallId, toolName, event.args);
    else if (type === "tool_execution_end") this.#endTool(toolCallId, toolName, event.isError);
    return this.#pendingEvents.splice(0);
  }

  /** Gives what `history` holds beyond the events so far. */
  catchUp({ messages, streamingMessage, isStreaming }: MessageHistory): LogEvent[] {
    const { key, answers } = this.#turn;
    const anchor = messages.findLastIndex((message) => message.role === "user" && keyOf(message) === key);
    // A history that lacks the message that we know was compacted or replaced: only its last turn can be new.
    const lastTurn = messages.findLastIndex((message) => message.role === "user");
    let known = anchor === -1 ? 0 : answers;
    for (const message of messages.slice(anchor === -1 ? Math.max(lastTurn, 0) : anchor + 1)) {
      if (message.role === "user") {
        known = 0;
        if (this.#turn.key !== undefined) this.#end();
      }
      if (message.role === "assistant" && known > 0) known--;
      else this.#message(message);
    }
    if (streamingMessage?.role === "assistant") this.#grow(streamingMessage);
    if (!isStreaming) this.#end();
    return this.#pendingEvents.splice(0);
  }

  #message(message: Message): void {
    const turn = this.#turn;
    if (message.role === "user") {
      this.#turn = newTurn(keyOf(message), true);
      this.#pendingEvents.push({ type: "turn_started", prompt: [{ type: "text", text: textOf(message) }] });
    } else if (message.role === "assistant") {
      this.#grow(message);
      turn.answers++;
      turn.lastAnswer = message;
      turn.emittedLengths = [];
    } else if (message.role === "toolResult") {
      this.#endTool(message.toolCallId, message.toolName, message.isError);
    }
  }

  #grow(message: Message): void {
    const { emittedLengths } = this.#turn;
    for (const [index, part] of partsOf(message).entries()) {
      const whole = part.type === "text" ? part.text : part.type === "thinking" ? part.thinking : undefined;
      const emittedLength = emittedLengths[index] ?? 0;
      if (typeof whole !== "string" || whole.length <= emittedLength) continue;
      emittedLengths[index] = whole.length;
      const sessionUpdate = part.type === "text" ? "agent_message_chunk" : "agent_thought_chunk";
      this.#update({ sessionUpdate, content: { type: "text", text: whole.slice(emittedLength) } });
    }
  }

  #startTool(toolCallId: unknown, name: unknown, rawInput?: unknown): void {
    if (typeof toolCallId !== "string") return;
    this.#turn.tools.set(toolCallId, "running");
    this.#update({ sessionUpdate: "tool_call", toolCallId, title: String(name), status: "in_progress", rawInput });
  }

  #endTool(toolCallId: unknown, name: unknown, isError: unknown): void {
    const { tools } = this.#turn;
    if (typeof toolCallId !== "string" || tools.get(toolCallId) === "ended") return;
    if (!tools.has(toolCallId)) this.#startTool(toolCallId, name);
    tools.set(toolCallId, "ended");
    this.#update({ sessionUpdate: "tool_call_update", toolCallId, status: isError ? "failed" : "completed" });
  }

  /** A Holdfast daemon gives the outcome. For others it is read from the last answer. */
  #end(outcome?: unknown): void {
    if (!this.#turn.running) return;
    this.#turn.running = false;
    const given = isRecord(outcome) ? (outcome as TurnOutcome) : undefined;
    this.#pendingEvents.push({ type: "turn_ended", outcome: given ?? outcomeOf(this.#turn.lastAnswer) });
  }

  #update(update: SessionUpdate): void {
    this.#pendingEvents.push({ type: "acp_updates", updates: [update] });
  }
}

/** The outcome that an assistant's last message shows. */
export function outcomeOf(answer: Message | undefined): TurnOutcome {
  if (answer?.stopReason === "error") {
    const failure = { code: "agent_error", detail: String(answer.errorMessage ?? "") };
    return { status: "failed", failure, mayHaveBeenDelivered: true };
  }
  const stopReason = STOP_REASONS[answer?.stopReason ?? ""] ?? "end_turn";
  return { status: "completed", stopReason, denials: 0, endedByDenial: false };
}

function newTurn(key: string | undefined, running: boolean): TranslatedTurn {
  return { key, running, answers: 0, lastAnswer: undefined, emittedLengths: [], tools: new Map() };
}

function partsOf({ content }: Message): Exclude<Message["content"], string> {
  if (typeof content === "string") return [{ type: "text", text: content }];
  return Array.isArray(content) && content.every(isRecord) ? content : [];
}

function textOf(message: Message): string {
  return partsOf(message)
    .map((part) => (part.type === "text" ? part.text : ""))
    .join("");
}

function keyOf(message: Message): string {
  return `${message.timestamp} ${textOf(message)}`;
}
