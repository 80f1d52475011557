import { isRecord, type Message, type SessionState, type SnapshotFrame } from "@holdfast/protocol";
import { agree, isCount, isId, readCursor } from "./cursors.js";
import { isLifecycles } from "./lifecycles.js";
import type { ConnectionSnapshot } from "./types.js";

/** Whether `value` describes a conversation, and names no other route than this one. */
export function isStateOf(value: unknown, route: string): value is SessionState {
  return isRecord(value) && isId(value.sessionId) && (value.activeSessionId ?? route) === route;
}

export function isMessageList(value: unknown): value is Message[] {
  return Array.isArray(value) && value.every(isRecord);
}

/** Checks that a snapshot is whole, and that all its parts are of one conversation behind `route`. */
export function readSnapshot(value: unknown, route: string, messages: unknown): ConnectionSnapshot | undefined {
  if (!isRecord(value) || (value.activeSessionId ?? route) !== route || !isMessageList(messages)) return undefined;
  const { state, summary = {}, lastEventSequence } = value;
  if (!isStateOf(state, route) || !isRecord(summary)) return undefined;
  if ((summary.activeSessionId ?? route) !== route) return undefined;
  if ((summary.sessionId ?? state.sessionId) !== state.sessionId) return undefined;
  const snapshot: ConnectionSnapshot = { state, messages };
  if (isRecord(summary.streamingMessage)) snapshot.streamingMessage = summary.streamingMessage as Message;
  if (isCount(lastEventSequence)) snapshot.lastEventSequence = lastEventSequence;
  else if (lastEventSequence !== undefined) return undefined;
  if (value.lastEventCursor !== undefined) {
    snapshot.lastEventCursor = readCursor(value.lastEventCursor);
    if (!snapshot.lastEventCursor) return undefined;
  }
  // It is checked when a proof admits it, so that an attachment without one is not failed by it.
  if (value.promptLifecycles !== undefined) snapshot.promptLifecycles = value.promptLifecycles as never;
  return snapshot;
}

/** The snapshot as an attachment may see it, or nothing if the part that its proof admits is malformed. */
export function shapeSnapshot(snapshot: ConnectionSnapshot, correlated: boolean): ConnectionSnapshot | undefined {
  const { promptLifecycles, ...plain } = snapshot;
  if (!correlated) return plain;
  return promptLifecycles === undefined || isLifecycles(promptLifecycles) ? snapshot : undefined;
}

/** A chunked snapshot between its begin and its end. */
export interface Assembly {
  readonly snapshotId: string;
  /** The snapshot without its messages. */
  readonly head: ConnectionSnapshot;
  readonly missingMessages: number;
  readonly chunkCount: number;
  /** Newest first, so that adding one copies nothing. */
  readonly chunks: Chunks | undefined;
}

interface Chunks {
  readonly messages: Message[];
  readonly earlier: Chunks | undefined;
}

export type AssemblyStep =
  | { kind: "partial"; assembly: Assembly }
  | { kind: "whole"; snapshot: ConnectionSnapshot }
  | { kind: "broken"; code: "invalid_snapshot" | "snapshot_failed" };

const INVALID: AssemblyStep = { kind: "broken", code: "invalid_snapshot" };

/** Takes the next frame of one stream. `assembly` is absent until its begin. */
export function assemble(assembly: Assembly | undefined, frame: SnapshotFrame): AssemblyStep {
  switch (frame.type) {
    case "session_snapshot_failed":
      return { kind: "broken", code: "snapshot_failed" };
    case "session_snapshot_begin": {
      const { snapshotId, messageCount } = frame;
      const head = readSnapshot(frame.snapshot, frame.activeSessionId, []);
      if (assembly || !head || !isCount(messageCount)) return INVALID;
      const begun = { snapshotId, head, missingMessages: messageCount, chunkCount: 0, chunks: undefined };
      return { kind: "partial", assembly: begun };
    }
    case "session_snapshot_chunk": {
      const { index, messages } = frame;
      if (!assembly || index !== assembly.chunkCount || !isMessageList(messages)) return INVALID;
      const missingMessages = assembly.missingMessages - messages.length;
      if (missingMessages < 0) return INVALID;
      const chunks = { messages, earlier: assembly.chunks };
      return { kind: "partial", assembly: { ...assembly, missingMessages, chunkCount: index + 1, chunks } };
    }
    case "session_snapshot_end": {
      if (!assembly || assembly.missingMessages > 0 || frame.chunkCount !== assembly.chunkCount) return INVALID;
      const { head } = assembly;
      const { lastEventSequence = head.lastEventSequence } = frame;
      if (lastEventSequence !== (head.lastEventSequence ?? lastEventSequence)) return INVALID;
      if (!agree(frame.lastEventCursor, head.lastEventCursor)) return INVALID;
      const lastEventCursor = head.lastEventCursor ?? readCursor(frame.lastEventCursor);
      const newestFirst: Message[][] = [];
      for (let chunk = assembly.chunks; chunk; chunk = chunk.earlier) newestFirst.push(chunk.messages);
      const messages = newestFirst.reverse().flat();
      return { kind: "whole", snapshot: { ...head, messages, ...(lastEventCursor && { lastEventCursor }) } };
    }
  }
}
