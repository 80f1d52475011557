import {
  type EventCursor,
  type Message,
  PROTOCOL,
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
  /** Sends the next event. */
  emit(event: SessionEvent): void;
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

  emit(event: SessionEvent): void {
    this.#append(() => ({ type: "session_event", event }));
  }

  replace(sessionId: string, { inline = false } = {}): void {
    this.sessionId = sessionId;
    this.messages = [];
    const frame = { type: "session_replaced", ...this.#header(), state: this.state, messages: [] };
    for (const [peer, capabilities] of this.#attachments()) {
      if (inline || !capabilities.includes("chunked_snapshot")) peer.send([frame]);
      else peer.send([{ ...frame, snapshotFollows: true }, ...this.stream("replacement")]);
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
  runTurn(text: string): void {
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
    for (const event of v7Events) this.emit(event);
  }

  snapshot(): ScriptedFrame {
    const { activeSessionId, cursor } = this;
    return {
      activeSessionId,
      summary: this.state,
      state: this.state,
      messages: this.messages,
      lastEventSequence: cursor.sequence,
      lastEventCursor: cursor,
    };
  }

  /** A chunked snapshot, with one message in each chunk. */
  stream(purpose: SnapshotPurpose): [ScriptedFrame, ...ScriptedFrame[]] {
    const { messages, ...snapshot } = this.snapshot();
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
