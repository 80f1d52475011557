// A replacement or a resync on the same attachment. It can keep a proof or end it, and never makes one.

import type { SessionReplacedFrame, SnapshotFrame } from "@holdfast/protocol";
import type { Attached, Effect, State, Syncing } from "./attachment-state.js";
import { beginAttempt } from "./attempt.js";
import { isBehind } from "./cursors.js";
import { noticeOf, replacedEvent } from "./dispatch.js";
import { cursorOf } from "./event-frames.js";
import { EMPTY_FENCE } from "./fence.js";
import { assemble, isMessageList, isStateOf, shapeSnapshot } from "./snapshots.js";
import { awaitSnapshot, isCorrelating, placeOf, unproved } from "./transitions.js";
import type { ConnectionEvent, ConnectionSnapshot } from "./types.js";

export function onReplaced(state: State, phase: Attached | Syncing, frame: SessionReplacedFrame, out: Effect[]): State {
  if (!isStateOf(frame.state, state.route)) return repair(state, out);
  const { sessionId } = frame.state;
  const cursor = cursorOf(frame);
  // Prime can announce one replacement twice.
  const isUnderWay = phase.kind === "syncing" && phase.replacedBy === sessionId;
  if (isUnderWay || (sessionId === state.sessionId && isBehind(cursor, state.place))) return state;

  const syncing = beginSync(state, phase, sessionId);
  if (frame.snapshotFollows) {
    awaitSnapshot(state, syncing.owner, out);
    return { ...state, phase: syncing, lastOwner: syncing.owner };
  }
  if (!isMessageList(frame.messages)) return repair(state, out);
  const position = cursor && { lastEventSequence: cursor.sequence, lastEventCursor: cursor };
  const snapshot = { state: frame.state, messages: frame.messages, ...position };
  if (isCorrelating(phase.attachment)) {
    const command = { type: "get_prompt_lifecycles", activeSessionId: state.route, sessionId };
    out.push({ type: "request", owner: syncing.owner, command });
    return { ...state, phase: { ...syncing, stage: { kind: "reconciling", snapshot } }, lastOwner: syncing.owner };
  }
  return commitSync(state, syncing, snapshot, out);
}

export function beginSync(state: State, phase: Attached | Syncing, replacedBy: string | undefined): Syncing {
  const { attachment } = phase;
  // The log goes on through a replacement, so what it has sent so far must still be delivered.
  const fence = phase.kind === "syncing" && attachment.inLog ? phase.fence : EMPTY_FENCE;
  return { kind: "syncing", owner: state.lastOwner + 1, attachment, replacedBy, fence, stage: { kind: "streaming" } };
}

export function onSyncSnapshot(state: State, phase: Attached | Syncing, frame: SnapshotFrame, out: Effect[]): State {
  if (phase.kind === "syncing" && phase.stage.kind !== "streaming") return state;
  const assembly = phase.kind === "syncing" && phase.stage.kind === "streaming" ? phase.stage.assembly : undefined;
  if (assembly ? frame.snapshotId !== assembly.snapshotId : !opensSync(state, phase, frame)) return state;
  const progress = assemble(assembly, frame);
  if (progress.kind === "broken") return repair(state, out);
  const snapshot = progress.kind === "whole" ? progress.snapshot : progress.assembly.head;
  const { sessionId } = snapshot.state;
  const syncing =
    phase.kind === "syncing" ? phase : beginSync(state, phase, sessionId === state.sessionId ? undefined : sessionId);
  if (!isAwaited(syncing, snapshot)) return state;
  if (progress.kind === "whole") return commitSync(state, syncing, snapshot, out);
  awaitSnapshot(state, syncing.owner, out);
  const stage = { kind: "streaming", assembly: progress.assembly } as const;
  return { ...state, phase: { ...syncing, stage }, lastOwner: Math.max(state.lastOwner, syncing.owner) };
}

/** Whether a stream that is new to us is meant for this attachment, and not for an attach of a peer or of the past. */
function opensSync(state: State, phase: Attached | Syncing, frame: SnapshotFrame): boolean {
  if (frame.type !== "session_snapshot_begin" && frame.type !== "session_snapshot_failed") return false;
  if (phase.kind === "syncing") return frame.purpose !== "attach";
  if (frame.purpose !== "replacement") return frame.purpose === "resync";
  // The snapshot after a reattach has this purpose too.
  return frame.type === "session_snapshot_begin" && frame.snapshot?.state?.sessionId !== state.sessionId;
}

export function isAwaited({ replacedBy }: Syncing, snapshot: ConnectionSnapshot): boolean {
  return replacedBy === undefined || replacedBy === snapshot.state.sessionId;
}

export function onLifecycles(state: State, phase: Syncing, data: unknown, out: Effect[]): State {
  if (phase.stage.kind !== "reconciling") return state;
  const snapshot = shapeSnapshot({ ...phase.stage.snapshot, promptLifecycles: (data ?? null) as never }, true);
  return snapshot ? commitSync(state, phase, snapshot, out) : onSyncFailure(state, phase, out);
}

export function onSyncFailure(state: State, phase: Syncing, out: Effect[]): State {
  if (phase.stage.kind !== "reconciling") return repair(state, out);
  // The replacement is certain, but its prompts are not.
  return commitSync(state, { ...phase, attachment: unproved(phase.attachment) }, phase.stage.snapshot, out);
}

export function commitSync(state: State, phase: Syncing, unshaped: ConnectionSnapshot, out: Effect[]): State {
  const { attachment } = phase;
  const snapshot = shapeSnapshot(unshaped, isCorrelating(attachment));
  if (!snapshot) return repair(state, out);
  const { sessionId } = snapshot.state;
  const isReplacement = phase.replacedBy !== undefined || sessionId !== state.sessionId;
  const notice: ConnectionEvent = isReplacement ? replacedEvent(snapshot) : { type: "session_resynced", snapshot };
  const place = isReplacement && attachment.inLog ? state.place : placeOf(snapshot, attachment);
  const backlog = [noticeOf(notice), ...phase.fence.frames];
  return { ...state, phase: { kind: "attached", attachment, snapshot, backlog }, sessionId, place };
}

/** The daemon's snapshot failed, so what listeners know is out of date. A new attach brings another. */
export function repair(state: State, out: Effect[]): State {
  return beginAttempt({ ...state, phase: { kind: "detached" } }, { route: state.route, restarts: 0 }, out);
}
