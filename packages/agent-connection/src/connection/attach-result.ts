import { isCapabilityList } from "@holdfast/daemon-client";
import { isRecord, PROTOCOL, type SessionState } from "@holdfast/protocol";
import { agree, isCount, isId, readCursor } from "./cursors.js";
import { isStateOf, readSnapshot } from "./snapshots.js";
import type { ConnectionSnapshot } from "./types.js";

/** What one attach asked for. Only an answer to exactly this counts. */
export interface AttachRequest {
  readonly route: string;
  readonly clientId: string;
  /** Each of them was offered on the transport that the request was written to. */
  readonly capabilities: readonly string[];
}

/** An answer whose identity and echo have been checked. */
export interface Accepted {
  readonly snapshot: ConnectionSnapshot;
  /** A part of the request's capabilities. */
  readonly echo: readonly string[];
  /** The daemon says that it leaves out no event after the request's cursor. */
  readonly replayIsComplete: boolean;
}

export type AttachReading =
  | ({ kind: "whole" } & Accepted)
  | ({ kind: "streamed"; snapshotId: string; messageCount: number } & Accepted)
  /** From a daemon that predates `attach_snapshot`. */
  | { kind: "bare"; state: SessionState }
  | { kind: "invalid"; code: "invalid_attach_result" | "invalid_capabilities" | "invalid_snapshot" };

const INVALID_RESULT: AttachReading = { kind: "invalid", code: "invalid_attach_result" };
const INVALID_SNAPSHOT: AttachReading = { kind: "invalid", code: "invalid_snapshot" };

export function readAttachResult(data: unknown, request: AttachRequest): AttachReading {
  const { route } = request;
  if (!isRecord(data) || (data.activeSessionId ?? data.id) !== route) return INVALID_RESULT;
  if (data.snapshot === undefined) return isStateOf(data, route) ? { kind: "bare", state: data } : INVALID_RESULT;

  const { protocol, client, replay } = data;
  if (protocol !== undefined && !isOurProtocol(protocol)) return INVALID_RESULT;
  if (!isRecord(client) || client.id !== request.clientId) return INVALID_RESULT;
  const echo = client.capabilities;
  if (!isCapabilityList(echo) || !echo.every((name) => request.capabilities.includes(name))) {
    return { kind: "invalid", code: "invalid_capabilities" };
  }

  if (!isRecord(data.snapshot)) return INVALID_SNAPSHOT;
  const { messages } = data.snapshot;
  // Prime can name a stream to a socket that has not negotiated one, and then never sends it.
  const isInline =
    !echo.includes("chunked_snapshot") &&
    isRecord(data.snapshotStream) &&
    Array.isArray(messages) &&
    (!request.capabilities.includes("chunked_snapshot") || messages.length === data.snapshotStream.messageCount);
  const stream = isInline ? undefined : data.snapshotStream;
  const snapshot = readSnapshot(data.snapshot, route, stream === undefined ? messages : []);
  if (!snapshot) return INVALID_SNAPSHOT;
  for (const given of [data.lastEventCursor, isRecord(replay) ? replay.toCursor : undefined]) {
    if (given === undefined) continue;
    const cursor = readCursor(given);
    snapshot.lastEventCursor ??= cursor;
    if (!cursor || cursor.generation !== snapshot.lastEventCursor?.generation) return INVALID_RESULT;
  }

  const accepted = { snapshot, echo: [...echo], replayIsComplete: isRecord(replay) && replay.status === "complete" };
  if (stream === undefined) return { kind: "whole", ...accepted };
  if (!isRecord(stream) || !isId(stream.id) || !isCount(stream.messageCount)) return INVALID_SNAPSHOT;
  return { kind: "streamed", snapshotId: stream.id, messageCount: stream.messageCount, ...accepted };
}

function isOurProtocol(value: unknown): boolean {
  return isRecord(value) && value.name === PROTOCOL.name && isCount(value.version) && value.version >= PROTOCOL.version;
}

/** Whether a streamed snapshot is the one that the answer named. */
export function isNamedSnapshot(snapshot: ConnectionSnapshot, named: Accepted & { messageCount: number }): boolean {
  return (
    snapshot.state.sessionId === named.snapshot.state.sessionId &&
    snapshot.messages.length === named.messageCount &&
    agree(snapshot.lastEventCursor, named.snapshot.lastEventCursor)
  );
}
