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

/** A snapshot's begin, chunks and end. */
export function snapshotFrames(
  { messages, ...snapshot }: SessionSnapshot,
  snapshotId: string,
  purpose: SnapshotPurpose,
): string[] {
  const { activeSessionId, lastEventSequence, lastEventCursor } = snapshot;
  const ids = { activeSessionId, snapshotId };
  const chunks: string[][] = [];
  let chunkBytes = Number.POSITIVE_INFINITY;
  for (const message of messages) {
    const json = JSON.stringify(message);
    const bytes = Buffer.byteLength(json) + 1;
    if (chunkBytes + bytes > SNAPSHOT_CHUNK_BYTES) {
      chunks.push([]);
      chunkBytes = 0;
    }
    chunks.at(-1)?.push(json);
    chunkBytes += bytes;
  }
  const chunkFrame = (jsons: string[], index: number): string =>
    `${JSON.stringify({ type: "session_snapshot_chunk", ...ids, index }).slice(0, -1)},"messages":[${jsons.join(",")}]}`;
  const sizes = { messageCount: messages.length, targetChunkBytes: SNAPSHOT_CHUNK_BYTES };
  return [
    JSON.stringify({ type: "session_snapshot_begin", ...ids, snapshot, ...sizes, purpose }),
    ...chunks.map(chunkFrame),
    JSON.stringify({
      type: "session_snapshot_end",
      ...ids,
      chunkCount: chunks.length,
      lastEventSequence,
      lastEventCursor,
    }),
  ];
}
