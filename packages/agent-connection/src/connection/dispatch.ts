// What listeners receive of an attachment, shaped by its proof.

import { DaemonClientError } from "@holdfast/daemon-client";
import { ACP_UPDATES } from "@holdfast/protocol";
import type { Attached, CommittedAttach, Effect, PendingDelivery, State } from "./attachment-state.js";
import { isBehind, type Place } from "./cursors.js";
import { type EventFrame, isCorrelated, readEvent, withoutSeenUpdates } from "./event-frames.js";
import { close, isCorrelating } from "./transitions.js";
import type { ConnectionEvent, ConnectionSnapshot } from "./types.js";

/** The one way from a frame to listeners. */
export function dispatch(state: State, attachment: CommittedAttach, frame: EventFrame, out: Effect[]): State {
  const correlating = isCorrelating(attachment);
  // When a proof ends, the session's events go on as plain ones.
  if (!correlating && (attachment.attributed ? frame.type === "prompt_lifecycle" : isCorrelated(frame))) return state;
  // Without the proof these may not be the log's events. The place stays, so the next attach replays them.
  if (attachment.inLog && !attachment.proved.includes(ACP_UPDATES)) return state;
  const event = readEvent(frame, correlating);
  if (!event) return close(state, new DaemonClientError("invalid_daemon_frame"), out);
  const { cursor } = event;
  const isRepeat = isBehind(cursor, state.place);
  // An open question is asked again after a snapshot, which does not hold it.
  if (isRepeat && event.type !== "extension_ui_request") return state;
  if (event.type === "session_event" && cursor && state.place?.inLog) {
    event.event = withoutSeenUpdates(event.event, cursor, state.place);
  }
  out.push({ type: "emit", event });
  const place =
    cursor && !isRepeat
      ? { cursor: { generation: cursor.generation, sequence: cursor.sequence }, inLog: attachment.inLog }
      : state.place;
  // The log's snapshot is at its head and has no messages, so events do not outdate it.
  return attachment.inLog ? withPlace(state, place) : forgetSnapshot(withPlace(state, place));
}

/** This runs for every event, and to name the fields is several times faster than to spread them. */
function withPlace(state: State, place: Place | undefined): State {
  const { settings, phase, route, sessionId, lastEmittedStatus, greeting, attachedRoutes, recovery, lastOwner } = state;
  return { settings, phase, route, sessionId, place, lastEmittedStatus, greeting, attachedRoutes, recovery, lastOwner };
}

export function onNext(state: State, phase: Attached, out: Effect[]): State {
  const [first, ...backlog] = phase.backlog;
  if (!first) return state;
  const next = { ...state, phase: { ...phase, backlog } };
  if (first.type === "overtaken") {
    return { ...dispatch({ ...next, place: undefined }, phase.attachment, first.frame, out), place: state.place };
  }
  if (first.type !== "notice") return dispatch(next, phase.attachment, first, out);
  let { event } = first;
  // A listener may have ended the proof since the commit.
  if (event.type === "session_resynced" && !isCorrelating(phase.attachment)) {
    const { promptLifecycles: _unproved, ...snapshot } = event.snapshot;
    event = { ...event, snapshot };
  }
  out.push({ type: "emit", event });
  return event.type === "connection_status" ? { ...next, lastEmittedStatus: "connected" } : next;
}

export function forgetSnapshot(state: State): State {
  const { phase } = state;
  return phase.kind === "attached" && phase.snapshot ? { ...state, phase: { ...phase, snapshot: undefined } } : state;
}

export function noticeOf(event: ConnectionEvent): PendingDelivery {
  return { type: "notice", event };
}

export function replacedEvent({ state, messages }: ConnectionSnapshot): ConnectionEvent {
  return { type: "session_replaced", state, messages };
}
