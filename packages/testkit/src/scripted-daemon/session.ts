import {
  ACP_UPDATES,
  CORRELATED_PROMPT_LIFECYCLE,
  type EventCursor,
  type Message,
  PROTOCOL,
  type PromptLifecycle,
  type PromptPhase,
  type SessionCloseReason,
  type SessionEvent,
  SNAPSHOT_CHUNK_BYTES,
  type SnapshotPurpose,
} from "@holdfast/protocol";
import type { Peer, ScriptedFrame } from "./peer.js";

/** A session of a scripted daemon. What it is told to do reaches every attached socket, as that socket negotiated. */
export interface ScriptedSession {
  readonly activeSessionId: string;
  readonly sessionId: string;
  /** The place of its last event. */
  readonly cursor: EventCursor;
  /** The text of each prompt that has run, in order. A resend that was recognised adds nothing. */
  readonly prompts: readonly string[];
  /** Sends the next event, as part of a correlated prompt if one is named. */
  emit(event: SessionEvent, correlationId?: string): void;
  /** Moves a correlated prompt to a phase. */
  emitLifecycle(correlationId: string, phase: PromptPhase): void;
  /** Puts an empty conversation behind the route. With `inline`, no socket gets it as a chunked snapshot. */
  replace(sessionId: string, options?: { inline?: boolean }): void;
  /** Ends the session. */
  close(reason?: SessionCloseReason): void;
}

/** What an event looks like to an attachment with these capabilities, if that gets it at all. */
type Rendering = (capabilities: readonly string[]) => ScriptedFrame | undefined;

export class Session implements ScriptedSession {
  readonly activeSessionId: string;
  readonly prompts: string[] = [];
  sessionId: string;
  messages: Message[];
  isClosed = false;
  readonly lifecycles = new Map<string, PromptLifecycle>();
  readonly #peers: ReadonlySet<Peer>;
  readonly #log: Rendering[] = [];
  #snapshotCount = 0;

  constructor(peers: ReadonlySet<Peer>, activeSessionId: string, sessionId: string, messages: Message[]) {
    this.#peers = peers;
    this.activeSessionId = activeSessionId;
    this.sessionId = sessionId;
    this.messages = messages;
  }

  get cursor(): EventCursor {
    return { generation: `generation-of-${this.sessionId}`, sequence: this.#log.length };
  }

  get state(): ScriptedFrame {
    return { activeSessionId: this.activeSessionId, sessionId: this.sessionId, cwd: "/", isStreaming: false };
  }

  emit(event: SessionEvent, correlationId?: string, isFor = (_capabilities: readonly string[]): boolean => true): void {
    const attribution = correlationId === undefined ? { scope: "session" } : { scope: "prompt", correlationId };
    this.#append((capabilities) => {
      if (!isFor(capabilities)) return undefined;
      return {
        type: "session_event",
        event,
        ...(capabilities.includes(CORRELATED_PROMPT_LIFECYCLE) && { attribution }),
      };
    });
  }

  emitLifecycle(correlationId: string, phase: PromptPhase): void {
    const before = this.lifecycles.get(correlationId);
    const deliveryCrossed = phase === "delivered" || phase === "completed" || before?.deliveryCrossed === true;
    const revision = this.#log.length + 1;
    const lifecycle: PromptLifecycle = { correlationId, phase, kind: "model_prompt", revision, deliveryCrossed };
    this.lifecycles.set(correlationId, lifecycle);
    this.#append((capabilities) =>
      capabilities.includes(CORRELATED_PROMPT_LIFECYCLE) ? { type: "prompt_lifecycle", lifecycle } : undefined,
    );
  }

  replace(sessionId: string, { inline = false } = {}): void {
    this.sessionId = sessionId;
    this.messages = [];
    this.lifecycles.clear();
    const frame = { type: "session_replaced", ...this.#header(), state: this.state, messages: [] };
    for (const [peer, capabilities] of this.#attachments()) {
      if (inline || !capabilities.includes("chunked_snapshot")) peer.send([frame]);
      else peer.send([{ ...frame, snapshotFollows: true }, ...this.stream(capabilities, "replacement")]);
    }
  }

  close(reason: SessionCloseReason = "killed"): void {
    this.isClosed = true;
    for (const [peer] of this.#attachments()) {
      peer.send([{ type: "session_closed", activeSessionId: this.activeSessionId, reason }]);
      peer.attachments.delete(this.activeSessionId);
    }
  }

  /** One whole turn, in which the agent says the prompt back. */
  runTurn(text: string, correlationId?: string): void {
    const user: Message = { role: "user", content: [{ type: "text", text }] };
    const message: Message = { role: "assistant", content: [{ type: "text", text }], stopReason: "stop" };
    this.prompts.push(text);
    this.messages = [...this.messages, user, message];
    const v7Events = [
      { type: "agent_start" },
      { type: "turn_start" },
      { type: "message_start", message: user },
      { type: "message_end", message: user },
      { type: "message_start", message: { role: "assistant", content: [] } },
      { type: "message_update", message, assistantMessageEvent: { type: "text_delta", contentIndex: 0, delta: text } },
      { type: "message_end", message },
      { type: "turn_end", message },
      { type: "agent_end", messages: [user, message] },
    ];
    const logEvents = [
      { type: "turn_started", prompt: user.content },
      { type: "acp_updates", updates: [{ sessionUpdate: "agent_message_chunk", content: { type: "text", text } }] },
      {
        type: "turn_ended",
        outcome: { status: "completed", stopReason: "end_turn", denials: 0, endedByDenial: false },
      },
    ];
    for (const event of v7Events)
      this.emit(event, correlationId, (capabilities) => !capabilities.includes(ACP_UPDATES));
    for (const event of logEvents)
      this.emit(event, correlationId, (capabilities) => capabilities.includes(ACP_UPDATES));
  }

  snapshot(capabilities: readonly string[]): ScriptedFrame {
    const { activeSessionId, cursor } = this;
    return {
      activeSessionId,
      summary: this.state,
      state: this.state,
      messages: capabilities.includes(ACP_UPDATES) ? [] : this.messages,
      lastEventSequence: cursor.sequence,
      lastEventCursor: cursor,
      ...(capabilities.includes(CORRELATED_PROMPT_LIFECYCLE) && { promptLifecycles: this.promptLifecycles }),
    };
  }

  get promptLifecycles(): ScriptedFrame {
    return { records: [...this.lifecycles.values()], expired: [] };
  }

  /** The events after `cursor`, or nothing if that is no place in the log. */
  replay(cursor: EventCursor, capabilities: readonly string[]): ScriptedFrame[] | undefined {
    if (cursor.sequence > this.#log.length) return undefined;
    return this.#log.slice(cursor.sequence).flatMap((render) => render(capabilities) ?? []);
  }

  /** A chunked snapshot, with one message in each chunk. */
  stream(capabilities: readonly string[], purpose: SnapshotPurpose): [ScriptedFrame, ...ScriptedFrame[]] {
    const { messages, ...snapshot } = this.snapshot(capabilities);
    const { lastEventSequence, lastEventCursor } = snapshot;
    const ids = { activeSessionId: this.activeSessionId, snapshotId: `snapshot-${++this.#snapshotCount}` };
    const sizes = { messageCount: messages.length, targetChunkBytes: SNAPSHOT_CHUNK_BYTES };
    return [
      { type: "session_snapshot_begin", ...ids, snapshot, ...sizes, purpose },
      ...(messages as Message[]).map((message, index) => ({
        type: "session_snapshot_chunk",
        ...ids,
        index,
        messages: [message],
      })),
      { type: "session_snapshot_end", ...ids, chunkCount: messages.length, lastEventSequence, lastEventCursor },
    ];
  }

  #append(renderBody: Rendering): void {
    const render: Rendering = (capabilities) => {
      const body = renderBody(capabilities);
      return body && { ...body, ...header };
    };
    this.#log.push(render);
    const header = this.#header();
    for (const [peer, capabilities] of this.#attachments()) {
      const frame = render(capabilities);
      if (frame) peer.send([frame]);
    }
  }

  #header(): ScriptedFrame {
    const { activeSessionId, cursor } = this;
    const { sequence } = cursor;
    const emittedAt = new Date().toISOString();
    const meta = { id: `event-${sequence}`, protocol: PROTOCOL, activeSessionId, sequence, cursor, emittedAt };
    return { activeSessionId, meta };
  }

  *#attachments(): Generator<[Peer, readonly string[]]> {
    for (const peer of this.#peers) {
      const capabilities = peer.attachments.get(this.activeSessionId);
      if (capabilities) yield [peer, capabilities];
    }
  }
}
