import { type EventCursor, type SessionSnapshot, SNAPSHOT_CHUNK_BYTES, type SnapshotPurpose } from "@holdfast/protocol";
import type { StoredSession } from "@holdfast/store";
import { type Conversation, stateOf, summaryOf } from "./v7-session.js";

export function snapshotOf(model: StoredSession, cursor: EventCursor, conversation?: Conversation): SessionSnapshot {
  return {
    activeSessionId: model.record.id,
    summary: summaryOf(model, conversation),
    state: stateOf(model, conversation),
    messages: conversation?.messages ?? [],
    lastEventSequence: cursor.sequence,
    lastEventCursor: cursor,
  };
}

/** A snapshot's begin, the `chunks` of its messages and its end, each in the parts of its JSON. */
export function snapshotFrames<Chunk>(
  { messages, ...snapshot }: SessionSnapshot,
  chunks: readonly Chunk[],
  snapshotId: string,
  purpose: SnapshotPurpose,
): (string | Chunk)[][] {
  const { activeSessionId, lastEventSequence, lastEventCursor } = snapshot;
  const ids = { activeSessionId, snapshotId };
  const chunkFrame = (chunk: Chunk, index: number): (string | Chunk)[] => [
    `${JSON.stringify({ type: "session_snapshot_chunk", ...ids, index }).slice(0, -1)},"messages":[`,
    chunk,
    "]}",
  ];
  const sizes = { messageCount: messages.length, targetChunkBytes: SNAPSHOT_CHUNK_BYTES };
  const end = { chunkCount: chunks.length, lastEventSequence, lastEventCursor };
  return [
    [JSON.stringify({ type: "session_snapshot_begin", ...ids, snapshot, ...sizes, purpose })],
    ...chunks.map(chunkFrame),
    [JSON.stringify({ type: "session_snapshot_end", ...ids, ...end })],
  ];
}
