// A daemon in memory that does nothing until a story tells it to, and that labels each of its lies.

import type { DaemonConnector, DaemonTransportHandlers } from "@holdfast/agent-connection";
import { ACP_UPDATES, CORRELATED_PROMPT_LIFECYCLE as CORRELATED, PROTOCOL } from "@holdfast/protocol";
import type { ScriptedFrame as Frame } from "@holdfast/testkit";

export type { Frame };
export { CORRELATED };
export const ROUTES = ["A", "B", "C"];
/** In each of the daemon's error texts. */
export const CANARY = "canary";

const CORE = ["attach_snapshot", "event_sequence", "extension_ui", "slim_attach"];
export const OFFERS = {
  full: [...CORE, "chunked_snapshot", CORRELATED, ACP_UPDATES],
  unchunked: [...CORE, CORRELATED],
  uncorrelated: [...CORE, "chunked_snapshot"],
  malformed: [...CORE, CORRELATED, CORRELATED],
};

/** Ways to spoil an attach result. */
export const LIES = {
  noEcho: (data: Frame) => delete data.client.capabilities,
  echoIsText: (data: Frame) => (data.client.capabilities = CORRELATED),
  duplicateEcho: (data: Frame) => data.client.capabilities.push(CORRELATED, CORRELATED),
  unrequestedEcho: (data: Frame) => data.client.capabilities.push("never_requested_v1"),
  otherClient: (data: Frame) => (data.client.id = "someone-else"),
  otherRoute: (data: Frame) => (data.activeSessionId = "elsewhere"),
  otherGeneration: (data: Frame) => (data.lastEventCursor = { generation: "other", sequence: 0 }),
  otherSnapshot: (data: Frame) => (data.snapshot.activeSessionId = "elsewhere"),
  noState: (data: Frame) => delete data.snapshot.state,
};

/** How a chunked snapshot goes. One that stalls stops at that point until the story resumes it. */
export const STREAMS = ["whole", "stalls", "stallsLate", "fails", "failsLate", "badChunk", "badEnd"] as const;
export type Stream = (typeof STREAMS)[number];
export type Manner = "honest" | "bare" | "refused" | "uncorrelated" | keyof typeof LIES | Stream;

/** A frame on its way. `isLie` is the ground truth that only the model is told. */
export interface Packet {
  frame: Frame;
  isLie?: boolean;
}

export interface Socket {
  readonly handlers: DaemonTransportHandlers;
  readonly offer: string[];
  /** Commands that the daemon has not taken. */
  readonly inbound: Frame[];
  /** What the client has not read. */
  readonly outbound: (Packet | "open" | "end")[];
  /** The rest of each snapshot that stalled. */
  readonly stalled: Packet[][];
  readonly attached: Map<string, string[]>;
}

export class Daemon {
  socket: Socket | undefined;
  offer: keyof typeof OFFERS = "full";
  readonly conversations = new Map(ROUTES.map((route) => [route, `first-of-${route}`]));
  readonly connector: DaemonConnector;
  /** Numbers events and conversations. */
  #count = 0;
  #streamCount = 0;

  constructor(wire: { onWrite(command: Frame): void; onClose(): void }) {
    this.connector = (handlers) => {
      const offer = OFFERS[this.offer];
      const hello = { type: "daemon_hello", socketPath: "/", protocol: PROTOCOL, clientId: "socket" };
      const outbound: Socket["outbound"] = ["open", { frame: { ...hello, serverCapabilities: offer } }];
      const socket: Socket = { handlers, offer, inbound: [], outbound, stalled: [], attached: new Map() };
      this.socket = socket;
      return {
        write: (line) => {
          const { command } = JSON.parse(line);
          if (command.type !== "ack_result") socket.inbound.push(command);
          wire.onWrite(command);
        },
        pause() {},
        resume() {},
        close: () => {
          this.socket = undefined;
          wire.onClose();
        },
      };
    };
  }

  send(...frames: Frame[]): void {
    this.socket?.outbound.push(...frames.map((frame) => ({ frame })));
  }

  /** Takes any one of the waiting commands, so the others are held. */
  serve(position: number, manner: Manner): void {
    const { socket } = this;
    const [command] = socket?.inbound.splice(position % socket.inbound.length, 1) ?? [];
    if (!socket || !command) return;
    const response = { type: "response", id: command.id, command: command.type };
    const answer = (data: unknown, isLie = false) =>
      socket.outbound.push({ frame: { ...response, success: true, data }, isLie });
    if (manner === "refused") this.send({ ...response, success: false, error: `Unknown active session ${CANARY}` });
    else if (command.type.endsWith("attach")) this.#attach(socket, command, manner, answer);
    else if (command.type === "get_prompt_lifecycles" && manner in LIES) answer({ records: CANARY }, true);
    else {
      if (command.type === "detach") this.detach(command.activeSessionId);
      answer(this.#resultOf(command));
    }
  }

  detach(activeSessionId: string): void {
    if (this.socket?.attached.delete(activeSessionId)) this.send({ type: "session_detached", activeSessionId });
  }

  /** It is sent whatever was negotiated, as a frame of an earlier attachment or for a peer would be. */
  emit(route: string, kind: "plain" | "attributed" | "lifecycle" | "question", padding = ""): void {
    const attribution = { scope: "prompt", correlationId: "prompt" };
    const body = {
      plain: { type: "session_event", event: { type: "turn_start" } },
      attributed: { type: "session_event", event: { type: "turn_start", promptCorrelationId: "prompt" }, attribution },
      lifecycle: { type: "prompt_lifecycle", lifecycle: lifecycleOf("prompt") },
      question: { type: "extension_ui_request", id: "question", method: "confirm", payload: {}, attribution },
    }[kind];
    this.send({ ...body, ...this.#nextHeader(route), padding });
  }

  replace(route: string, how: "inline" | Stream, twice = false): void {
    this.conversations.set(route, `conversation-${++this.#count}`);
    const snapshotFollows = how === "inline" ? undefined : true;
    const body = { type: "session_replaced", state: this.#stateOf(route), messages: [], snapshotFollows };
    const frame = { ...body, ...this.#nextHeader(route) };
    this.send(...(twice ? [frame, frame] : [frame]));
    if (how !== "inline") this.#stream(this.#framesOf(route, "replacement"), how);
  }

  resync(route: string, how: "inline" | Stream): void {
    if (how !== "inline") this.#stream(this.#framesOf(route, "resync"), how);
    else this.send({ type: "session_resynced", activeSessionId: route, snapshot: this.#snapshotOf(route) });
  }

  /** One frame of a snapshot that nobody was told of. */
  stray(route: string, part: number, purpose: string): void {
    const frames = this.#framesOf(route, purpose);
    this.send(frames[part] ?? failureOf(frames[0]));
  }

  resume(): void {
    this.socket?.outbound.push(...(this.socket.stalled.shift() ?? []));
  }

  /** As after an update of Prime: each conversation is behind another route. */
  moveConversations(): void {
    const conversations = [...this.conversations.values()];
    for (const [index, route] of ROUTES.entries()) this.conversations.set(route, conversations.at(index - 1) as string);
  }

  #attach(socket: Socket, command: Frame, manner: Manner, answer: (data: unknown, isLie?: boolean) => void): void {
    const route = command.targetActiveSessionId ?? command.activeSessionId;
    const capabilities = command.capabilities.filter(
      (name: string) => name !== CORRELATED || manner !== "uncorrelated",
    );
    const snapshot = this.#snapshotOf(route);
    const client = { id: command.clientId, capabilities: [...capabilities] };
    const { lastEventCursor } = snapshot;
    const replay = { status: "complete", toCursor: lastEventCursor };
    const data: Frame = { protocol: PROTOCOL, activeSessionId: route, snapshot, replay, lastEventCursor, client };
    const stream = this.#framesOf(route, command.type === "reattach" ? "replacement" : "attach");
    const isChunked = capabilities.includes("chunked_snapshot") && manner !== "bare" && manner !== "uncorrelated";
    if (isChunked) data.snapshotStream = { id: stream[0].snapshotId, messageCount: 1, targetChunkBytes: 1 };
    LIES[manner as keyof typeof LIES]?.(data);
    socket.attached.set(route, capabilities);
    answer(manner === "bare" ? this.#stateOf(route) : data, manner in LIES);
    if (route !== command.activeSessionId) this.detach(command.activeSessionId);
    if (isChunked) this.#stream(stream, STREAMS.find((how) => how === manner) ?? "whole");
  }

  #resultOf({ type, activeSessionId, correlationId }: Frame): unknown {
    return {
      list: { sessions: ROUTES.map((route) => this.#stateOf(route)) },
      get_connection_state: this.#stateOf(activeSessionId),
      get_messages: { messages: [] },
      get_prompt_lifecycles: { records: [], expired: [] },
      submit_correlated_prompt: { lifecycle: lifecycleOf(correlationId), duplicate: false },
      cancel_correlated_prompt: { status: "unknown", ownershipCrossed: "unknown", deliveryCrossed: "unknown" },
    }[type as string];
  }

  #stream(frames: [Frame, Frame, Frame], how: Stream): void {
    const [begin, chunk, end] = frames.map((frame) => ({ frame })) as [Packet, Packet, Packet];
    const failure = { frame: failureOf(begin.frame) };
    const [now, later] = {
      whole: [[begin, chunk, end]],
      stalls: [[], [begin, chunk, end]],
      stallsLate: [[begin, chunk], [end]],
      fails: [[failure, begin, chunk, end]],
      failsLate: [[begin, chunk, failure, end]],
      badChunk: [[begin, { frame: { ...chunk.frame, index: 1 }, isLie: true }, end]],
      badEnd: [[begin, chunk, { frame: { ...end.frame, chunkCount: 2 }, isLie: true }]],
    }[how] as [Packet[], Packet[]?];
    this.socket?.outbound.push(...now);
    if (later) this.socket?.stalled.push(later);
  }

  #framesOf(route: string, purpose: string): [Frame, Frame, Frame] {
    const { messages, ...snapshot } = this.#snapshotOf(route);
    const { lastEventSequence, lastEventCursor } = snapshot;
    const ids = { activeSessionId: route, snapshotId: `snapshot-${++this.#streamCount}` };
    return [
      { type: "session_snapshot_begin", ...ids, snapshot, messageCount: 1, targetChunkBytes: 1, purpose },
      { type: "session_snapshot_chunk", ...ids, index: 0, messages },
      { type: "session_snapshot_end", ...ids, chunkCount: 1, lastEventSequence, lastEventCursor },
    ];
  }

  #snapshotOf(route: string): Frame {
    const state = this.#stateOf(route);
    return {
      activeSessionId: route,
      summary: state,
      state,
      messages: [{ role: "user", content: "é😀" }],
      lastEventSequence: this.#count,
      lastEventCursor: { generation: state.sessionId, sequence: this.#count },
      promptLifecycles: { records: [lifecycleOf("prompt")], expired: [] },
    };
  }

  #stateOf(route: string): Frame {
    return { activeSessionId: route, sessionId: this.conversations.get(route) };
  }

  #nextHeader(route: string): Frame {
    const cursor = { generation: this.conversations.get(route), sequence: ++this.#count };
    return { activeSessionId: route, meta: { sequence: cursor.sequence, cursor } };
  }
}

function lifecycleOf(correlationId: string): Frame {
  return { correlationId, phase: "owned", kind: "model_prompt", revision: 1, deliveryCrossed: false };
}

function failureOf({ activeSessionId, snapshotId, purpose }: Frame): Frame {
  return { type: "session_snapshot_failed", activeSessionId, snapshotId, purpose, error: CANARY };
}
