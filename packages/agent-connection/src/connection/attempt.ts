// One attach or reattach, from its request to its commit or failure. `commitAttempt` alone makes a proof.

import { DaemonClientError, type HoldfastError } from "@holdfast/daemon-client";
import {
  ACP_UPDATES,
  CORRELATED_PROMPT_LIFECYCLE,
  isRecord,
  SESSION_CONTROL,
  type SnapshotFrame,
} from "@holdfast/protocol";
import { type Accepted, isNamedSnapshot, readAttachResult } from "./attach-result.js";
import type {
  Attached,
  Attaching,
  CommittedAttach,
  Effect,
  Goal,
  Input,
  PendingDelivery,
  SessionFrame,
  State,
} from "./attachment-state.js";
import { isBehind, isSameCursor, type Place } from "./cursors.js";
import { dispatch, forgetSnapshot, noticeOf, onNext, replacedEvent } from "./dispatch.js";
import { DaemonAgentConnectionError as ConnectionError } from "./errors.js";
import { cursorOf, type EventFrame, isCorrelated } from "./event-frames.js";
import { EMPTY_FENCE, hold } from "./fence.js";
import { isRival } from "./peers.js";
import { retry } from "./recovery.js";
import { assemble, isMessageList, shapeSnapshot } from "./snapshots.js";
import {
  awaitSnapshot,
  close,
  closeError,
  isCorrelating,
  leave,
  overflow,
  placeOf,
  rejectCaller,
  unproved,
  without,
} from "./transitions.js";
import type { ConnectionEvent } from "./types.js";

/** How often one attach starts again because its session was replaced under it. */
const MAX_ATTACH_RESTARTS = 3;
/** Snapshot failures that an attempt remembers until its answer comes. */
const MAX_EARLY_FAILURES = 128;
/** Failures of a recovery's attach that another try would only repeat. */
const LASTING_FAILURES = /^(invalid_|session_closed$|unknown_|client_closed$)/;
/** What a bare summary counts for. */
const PROVES_NOTHING = { echo: [], replayIsComplete: false };

export function onAttach(state: State, goal: Goal, out: Effect[]): State {
  const { phase } = state;
  rejectCaller(phase, new ConnectionError("attach_superseded"), out);
  if (phase.kind === "connecting" && !state.greeting) return { ...state, phase: { ...phase, goal } };
  const next = beginAttempt(state, goal, out);
  if (phase.kind === "attached") emitPendingResync(state, phase, out);
  return next;
}

/** A listener can attach before it has received a commit's resync. The place is past that gap, so no later commit emits it. */
function emitPendingResync(state: State, phase: Attached, out: Effect[]): void {
  const backlog = phase.backlog.filter(
    (pending) => pending.type === "notice" && pending.event.type === "session_resynced",
  );
  onNext(state, { ...phase, attachment: unproved(phase.attachment), backlog }, out);
}

export function onConnected(state: State, goal: Goal, movedTo: string | undefined, out: Effect[]): State {
  if (!state.greeting) return failAttempt(state, new DaemonClientError("connection_lost"), out);
  const followsMove = movedTo !== undefined && (!goal.caller || goal.route === state.route);
  return beginAttempt(state, followsMove ? { ...goal, route: movedTo } : goal, out);
}

export function beginAttempt(state: State, goal: Goal, out: Effect[]): State {
  const { greeting, settings } = state;
  const { route } = goal;
  const owner = state.lastOwner + 1;
  const connecting: State = { ...state, lastOwner: owner, phase: { kind: "connecting", owner, goal } };
  if (!greeting) {
    out.push({ type: "await_hello", owner });
    return connecting;
  }
  if (greeting.offerIsMalformed) return failAttempt(connecting, new ConnectionError("invalid_capabilities"), out);

  const capabilities = settings.wanted.filter((name) => greeting.hello.serverCapabilities.includes(name));
  const request = { route, clientId: settings.clientId, capabilities };
  const resumes = route === state.route && state.place?.inLog && capabilities.includes(ACP_UPDATES);
  const resumeCursor = resumes ? state.place?.cursor : undefined;
  // Prime answers a reattach to the same session with no attach result.
  const routing =
    route !== state.route && state.attachedRoutes.includes(state.route)
      ? { type: "reattach", activeSessionId: state.route, targetActiveSessionId: route }
      : { type: "attach", activeSessionId: route };
  // Prime echoes `extension_ui` for this flag, so the two go together.
  const supportsExtensionUi = capabilities.includes("extension_ui");
  const command = { ...routing, clientId: settings.clientId, capabilities, supportsExtensionUi, resumeCursor };
  out.push({ type: "request", owner, command });
  const phase: Attaching = {
    kind: "attaching",
    owner,
    goal,
    request,
    resumeCursor,
    contested: false,
    fence: EMPTY_FENCE,
    fallback: fallbackOf(state),
    stage: { kind: "asked", failedSnapshotIds: [] },
  };
  return { ...connecting, phase, attachedRoutes: [...without(state.attachedRoutes, route), route] };
}

function fallbackOf({ phase, route }: State): Attaching["fallback"] {
  if (phase.kind === "attached" && phase.backlog.length === 0) return { attachment: unproved(phase.attachment) };
  if (phase.kind !== "attaching") return {};
  const missesFrames = phase.goal.route === route && phase.fence.frames.length > 0;
  return missesFrames ? {} : phase.fallback;
}

export function onAttachAnswer(
  state: State,
  asked: Attaching,
  answer: Input & { type: "answered" },
  out: Effect[],
): State {
  const { stage, goal, request } = asked;
  if (stage.kind === "reading") {
    const messages = isRecord(answer.data) ? answer.data.messages : undefined;
    if (!isMessageList(messages)) return failAttempt(state, new ConnectionError("invalid_snapshot"), out);
    return commitAttempt(state, asked, { ...PROVES_NOTHING, snapshot: { ...stage.snapshot, messages } }, out);
  }
  if (stage.kind !== "asked") return state;

  const hasLeftSource = goal.route !== state.route;
  const phase: Attaching = {
    ...asked,
    // The daemon may take an earlier command of a peer after ours.
    contested: asked.contested || answer.peerCommands.some((command) => isRival(command, request)),
    fallback: hasLeftSource ? { closedBy: asked.fallback.closedBy } : asked.fallback,
  };
  const next: State = {
    ...state,
    phase,
    attachedRoutes: hasLeftSource ? without(state.attachedRoutes, state.route) : state.attachedRoutes,
  };
  const reading = readAttachResult(answer.data, request);
  if (reading.kind === "invalid") return failAttempt(next, new ConnectionError(reading.code), out);
  const snapshot = reading.kind === "bare" ? { state: reading.state, messages: [] } : reading.snapshot;
  if (stage.replacedBy !== undefined && stage.replacedBy !== snapshot.state.sessionId) {
    return restartAttempt(next, phase, out);
  }
  switch (reading.kind) {
    case "whole":
      return commitAttempt(next, phase, reading, out);
    case "streamed": {
      if (stage.failedSnapshotIds.includes(reading.snapshotId)) {
        return failAttempt(next, new ConnectionError("snapshot_failed"), out);
      }
      awaitSnapshot(next, phase.owner, out);
      return { ...next, phase: { ...phase, stage: { kind: "streaming", named: reading } } };
    }
    case "bare": {
      if (state.sessionId === undefined) {
        return forgetSnapshot(commitAttempt(next, phase, { ...PROVES_NOTHING, snapshot }, out));
      }
      out.push({ type: "request", owner: phase.owner, command: { type: "get_messages", activeSessionId: goal.route } });
      return { ...next, phase: { ...phase, stage: { kind: "reading", snapshot } } };
    }
  }
}

export function onAttemptFrame(state: State, phase: Attaching, frame: SessionFrame, out: Effect[]): State {
  const { stage } = phase;
  switch (frame.type) {
    case "session_event":
    case "prompt_lifecycle":
    case "extension_ui_request":
      return onEarlyEvent(state, phase, frame, out);
    case "session_closed":
      if (phase.goal.route === state.route) return close(state, closeError(frame), out);
      return failAttempt(state, closeError(frame), out);
    case "session_detached": {
      // One that comes before the answer ends an earlier attachment, and not this one.
      const next = loseFallback(state, phase, frame);
      return stage.kind === "asked" ? next : failAttempt(next, new ConnectionError("attach_interrupted"), out);
    }
    case "session_replaced":
    case "session_resynced": {
      const next = loseFallback(state, phase, frame);
      if (stage.kind !== "asked") return restartAttempt(next, phase, out);
      if (frame.type === "session_resynced") return next;
      const replacedBy = frame.state?.sessionId;
      // What was held is of the conversation that is gone, unless this is Prime's second announcement.
      const fence = replacedBy === stage.replacedBy ? phase.fence : EMPTY_FENCE;
      return { ...next, phase: { ...next.phase, fence, stage: { ...stage, replacedBy } } };
    }
    case "session_snapshot_begin":
    case "session_snapshot_chunk":
    case "session_snapshot_end":
    case "session_snapshot_failed":
      return onAttemptSnapshot(state, phase, frame, out);
    default:
      return state;
  }
}

function onEarlyEvent(state: State, phase: Attaching, frame: EventFrame, out: Effect[]): State {
  const unanswered = phase.stage.kind === "asked";
  // It is for an earlier attachment of this socket, which may be anywhere in the log. The replay brings ours.
  if (unanswered && phase.resumeCursor) return state;
  const correlated = isCorrelated(frame);
  if (correlated && !phase.request.capabilities.includes(CORRELATED_PROMPT_LIFECYCLE)) return state;
  const former = phase.goal.route === state.route ? phase.fallback.attachment : undefined;
  const coveredBySnapshot = unanswered && !correlated;
  if (coveredBySnapshot && former && phase.fence.frames.length === 0) return dispatch(state, former, frame, out);
  const fence = hold(phase.fence, frame);
  if (fence) return { ...state, phase: { ...phase, fence } };
  // A peer's busy attachment must not overflow this one with events that the snapshot will hold anyway.
  return coveredBySnapshot ? loseFallback(state, phase, frame) : overflow(state, out);
}

function onAttemptSnapshot(state: State, phase: Attaching, frame: SnapshotFrame, out: Effect[]): State {
  const { stage } = phase;
  if (stage.kind === "asked") {
    if (frame.type !== "session_snapshot_failed")
      return isResyncBegin(frame) ? loseFallback(state, phase, frame) : state;
    // Only the answer says which snapshot is this attempt's.
    const failedSnapshotIds = [...stage.failedSnapshotIds, frame.snapshotId].slice(-MAX_EARLY_FAILURES);
    return { ...state, phase: { ...phase, stage: { ...stage, failedSnapshotIds } } };
  }
  if (stage.kind !== "streaming" || frame.snapshotId !== stage.named.snapshotId) return state;
  const progress = assemble(stage.assembly, frame);
  if (progress.kind === "broken") return failAttempt(state, new ConnectionError(progress.code), out);
  if (progress.kind === "partial") {
    awaitSnapshot(state, phase.owner, out);
    return { ...state, phase: { ...phase, stage: { ...stage, assembly: progress.assembly } } };
  }
  const { snapshot } = progress;
  if (!isNamedSnapshot(snapshot, stage.named)) return failAttempt(state, new ConnectionError("invalid_snapshot"), out);
  const { lastEventCursor, promptLifecycles } = stage.named.snapshot;
  const known = { ...(lastEventCursor && { lastEventCursor }), ...(promptLifecycles && { promptLifecycles }) };
  return commitAttempt(state, phase, { ...stage.named, snapshot: { ...known, ...snapshot } }, out);
}

/** A frame of the session that a reattach is leaving. Nothing in it starts any work. */
export function onSourceFrame(state: State, phase: Attaching, frame: SessionFrame, out: Effect[]): State {
  const { attachment } = phase.fallback;
  switch (frame.type) {
    case "session_event":
    case "extension_ui_request":
      return attachment ? dispatch(state, attachment, frame, out) : state;
    case "session_closed":
      return { ...state, phase: { ...phase, fallback: { closedBy: closeError(frame) } } };
    case "session_detached":
    case "session_replaced":
    case "session_resynced":
      return loseFallback(state, phase, frame);
    default:
      return isResyncBegin(frame) ? loseFallback(state, phase, frame) : state;
  }
}

/** The former attachment cannot go on past a frame of its session that it did not get. */
function loseFallback(state: State, phase: Attaching, frame: SessionFrame): State & { phase: Attaching } {
  const fallback = frame.activeSessionId === state.route ? { closedBy: phase.fallback.closedBy } : phase.fallback;
  return { ...state, phase: { ...phase, fallback } };
}

function restartAttempt(state: State, { goal }: Attaching, out: Effect[]): State {
  if (goal.restarts >= MAX_ATTACH_RESTARTS) return failAttempt(state, new ConnectionError("attach_interrupted"), out);
  return beginAttempt(state, { ...goal, restarts: goal.restarts + 1 }, out);
}

function commitAttempt(state: State, phase: Attaching, accepted: Accepted, out: Effect[]): State {
  const { goal, request } = phase;
  const { echo } = accepted;
  const attachment: CommittedAttach = {
    request,
    proved: phase.contested ? [] : echo,
    attributed: echo.includes(CORRELATED_PROMPT_LIFECYCLE),
    inLog: echo.includes(ACP_UPDATES),
  };
  const snapshot = shapeSnapshot(accepted.snapshot, isCorrelating(attachment));
  if (!snapshot) return failAttempt(state, new ConnectionError("invalid_snapshot"), out);
  const replays = attachment.inLog && phase.resumeCursor !== undefined && accepted.replayIsComplete;

  const notices: ConnectionEvent[] = [];
  const isFirst = state.sessionId === undefined;
  const hasMoved = state.place !== undefined && !isSameCursor(state.place.cursor, snapshot.lastEventCursor);
  const isReplacement = !isFirst && snapshot.state.sessionId !== state.sessionId;
  if (isReplacement) notices.push(replacedEvent(snapshot));
  else if (!replays && (hasMoved || (!isFirst && (state.recovery || !goal.caller)))) {
    notices.push({ type: "session_resynced", snapshot });
  }
  if (state.lastEmittedStatus === "reconnecting") notices.push({ type: "connection_status", status: "connected" });

  const place = replays ? state.place : placeOf(snapshot, attachment);
  const held = phase.fence.frames.filter((frame) => isCorrelating(attachment) || !isCorrelated(frame));
  const { earlier, later } = splitAtSnapshot(held, goal.route === state.route ? state.place : undefined, place);
  const announced = notices.map(noticeOf);
  const backlog = isReplacement ? [...announced, ...earlier, ...later] : [...earlier, ...announced, ...later];

  // Superseded attempts may have attached other sessions.
  for (const route of without(state.attachedRoutes, goal.route)) out.push({ type: "detach", route });
  if (goal.caller) out.push({ type: "settle", caller: goal.caller });
  return {
    ...state,
    phase: { kind: "attached", attachment, snapshot, backlog },
    route: goal.route,
    sessionId: snapshot.state.sessionId,
    place,
    lastEmittedStatus: state.lastEmittedStatus === "closed" ? "connected" : state.lastEmittedStatus,
    attachedRoutes: [goal.route],
    recovery: undefined,
  };
}

/** Splits, in order, after the last correlated frame that listeners have not received and the new place would pass over. */
function splitAtSnapshot(
  held: readonly EventFrame[],
  delivered: Place | undefined,
  place: Place | undefined,
): { earlier: PendingDelivery[]; later: PendingDelivery[] } {
  const pending = held.map((frame): PendingDelivery => {
    // A question is asked wherever it stands.
    if (!isCorrelated(frame) || frame.type === "extension_ui_request") return frame;
    const cursor = cursorOf(frame);
    return isBehind(cursor, place) && !isBehind(cursor, delivered) ? { type: "overtaken", frame } : frame;
  });
  const earlierCount = pending.findLastIndex(({ type }) => type === "overtaken") + 1;
  return { earlier: pending.slice(0, earlierCount), later: pending.slice(earlierCount) };
}

export function failAttempt(state: State, error: HoldfastError, out: Effect[]): State {
  const { phase, recovery } = state;
  if (phase.kind !== "connecting" && phase.kind !== "attaching") return state;
  const { goal } = phase;
  if (recovery) {
    // After an update, Prime brings its sessions back one by one.
    const mayReturn = recovery.afterUpdate && error.code === "unknown_session" && !hasLastingRoutes(state);
    if (mayReturn || !LASTING_FAILURES.test(error.code)) return retry(state, goal, out);
    if (goal.route === state.route || !goal.caller) return close(state, error, out);
    rejectCaller(phase, error, out);
    return retry(state, { route: state.route, restarts: 0 }, out);
  }
  // With no caller to reject, only listeners can be notified.
  if (!goal.caller) return close(state, error, out);
  const { attachment, closedBy } = phase.kind === "attaching" ? phase.fallback : ({} as Attaching["fallback"]);
  const held = phase.kind === "attaching" && goal.route === state.route ? phase.fence.frames : [];
  const backlog = held.filter((frame) => frame.type !== "prompt_lifecycle");
  // Correlated frames go with the attempt that held them, and the former attachment cannot go on past that gap.
  if (attachment && !backlog.some(isCorrelated)) {
    return leave(state, { kind: "attached", attachment, backlog }, error, out);
  }
  const detached = leave(state, { kind: "detached" }, error, out);
  return closedBy ? close(detached, closedBy, out) : detached;
}

function hasLastingRoutes({ greeting }: State): boolean {
  return greeting?.hello.serverCapabilities.includes(SESSION_CONTROL) ?? false;
}

function isResyncBegin(frame: SessionFrame): boolean {
  return frame.type === "session_snapshot_begin" && frame.purpose === "resync";
}
