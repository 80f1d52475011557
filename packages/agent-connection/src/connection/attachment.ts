// The attachment machine: every decision about attaching, replacement and recovery. It does no
// I/O and changes nothing that it is given. Work belongs to the phase that began it, so to leave a phase is to retire
// its frames, its fence and its pending work at once.

import {
  DaemonClientError,
  DaemonCommandError,
  type Greeting,
  type HoldfastError,
  type TransportEnd,
} from "@holdfast/daemon-client";
import {
  type DaemonFrame,
  isRecord,
  SESSION_CONTROL,
  type SessionClosedFrame,
  type SessionReplacedFrame,
  type SnapshotFrame,
} from "@holdfast/protocol";
import { type Accepted, isNamedSnapshot, readAttachResult } from "./attach-result.js";
import type {
  Attached,
  Attaching,
  Attachment,
  Effect,
  Goal,
  Input,
  Owner,
  Phase,
  Settings,
  State,
  Syncing,
} from "./attachment-state.js";
import { isBehind, isSameCursor, type Place } from "./cursors.js";
import { DaemonAgentConnectionError as ConnectionError } from "./errors.js";
import { cursorOf, type EventFrame, readEvent } from "./event-frames.js";
import { EMPTY_FENCE, type Fence, hold } from "./fence.js";
import { assemble, isMessageList, isStateOf, readSnapshot } from "./snapshots.js";
import type { ConnectionEvent, ConnectionSnapshot } from "./types.js";

/** How often one attach starts again because its session was replaced under it. */
const MAX_ATTACH_RESTARTS = 3;
const FIRST_RETRY_DELAY_MS = 25;
const MAX_RETRY_DELAY_MS = 1000;
/** Failures of a recovery's attach that another try would only repeat. */
const LASTING_FAILURES = /^(invalid_|session_closed$|unknown_|client_closed$)/;

/** A frame about one session. */
type SessionFrame = Extract<DaemonFrame, { activeSessionId: string }>;

export function initialState(settings: Settings, route: string, greeting: Greeting | undefined): State {
  return {
    settings,
    phase: { kind: "detached" },
    route,
    sessionId: undefined,
    place: undefined,
    told: "connected",
    greeting,
    wired: [],
    recovery: undefined,
    lastOwner: 0,
  };
}

export function step(state: State, input: Input): { state: State; effects: Effect[] } {
  const effects: Effect[] = [];
  return { state: transition(state, input, effects), effects };
}

/** Whether the work that `owner` began is still wanted. */
export function isCurrent({ phase, recovery }: State, owner: Owner): boolean {
  return ("owner" in phase && phase.owner === owner) || recovery?.owner === owner;
}

function transition(state: State, input: Input, out: Effect[]): State {
  const { phase } = state;
  if (phase.kind === "ended") {
    if (input.type === "attach") out.push({ type: "settle", caller: input.caller, error: phase.cause });
    return state;
  }
  if ("owner" in input && !isCurrent(state, input.owner)) return state;
  switch (input.type) {
    case "frame":
      return "activeSessionId" in input.frame ? onFrame(state, input.frame, out) : state;
    case "next":
      return phase.kind === "attached" ? onNext(state, phase, out) : state;
    case "attach":
      return onAttach(state, { route: input.route, caller: input.caller, restarts: 0 }, out);
    case "greeted":
      return { ...state, greeting: input.greeting };
    case "connected":
      return phase.kind === "connecting" ? onConnected(state, phase.goal, input.movedTo, out) : state;
    case "answered":
      if (phase.kind === "attaching") return onAttachAnswer(state, phase, input, out);
      return state;
    case "failed":
      if (input.owner === state.recovery?.owner) return close(state, input.error, out);
      return phase.kind === "syncing" ? repair(state, out) : failAttempt(state, input.error, out);
    case "transport_ended":
      return onTransportEnd({ ...state, greeting: undefined, wired: [] }, input.end, out);
    case "dispose": {
      const cause = new ConnectionError("connection_disposed");
      return leave(state, { kind: "ended", cause }, cause, out);
    }
  }
}

// Attaching

function onAttach(state: State, goal: Goal, out: Effect[]): State {
  const { phase } = state;
  rejectCaller(phase, new ConnectionError("attach_superseded"), out);
  if (phase.kind === "connecting" && !state.greeting) return { ...state, phase: { ...phase, goal } };
  return beginAttempt(state, goal, out);
}

function beginAttempt(state: State, goal: Goal, out: Effect[]): State {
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
  // Prime answers a reattach to the same session with no attach result.
  const routing =
    route !== state.route && state.wired.includes(state.route)
      ? { type: "reattach", activeSessionId: state.route, targetActiveSessionId: route }
      : { type: "attach", activeSessionId: route };
  // Prime echoes `extension_ui` for this flag, so the two go together.
  const supportsExtensionUi = capabilities.includes("extension_ui");
  const command = { ...routing, clientId: settings.clientId, capabilities, supportsExtensionUi };
  out.push({ type: "request", owner, command });
  const phase: Attaching = {
    kind: "attaching",
    owner,
    goal,
    request,
    fence: EMPTY_FENCE,
    fallback: fallbackOf(state),
    stage: { kind: "asked" },
  };
  return { ...connecting, phase, wired: [...without(state.wired, route), route] };
}

function fallbackOf({ phase, route }: State): Attaching["fallback"] {
  if (phase.kind === "attached" && phase.backlog.length === 0) return { attachment: phase.attachment };
  if (phase.kind !== "attaching") return {};
  const missesFrames = phase.goal.route === route && phase.fence.frames.length > 0;
  return missesFrames ? {} : phase.fallback;
}

function onAttachAnswer(state: State, asked: Attaching, answer: Input & { type: "answered" }, out: Effect[]): State {
  const { stage, goal, request } = asked;
  if (stage.kind === "reading") {
    const messages = isRecord(answer.data) ? answer.data.messages : undefined;
    if (!isMessageList(messages)) return failAttempt(state, new ConnectionError("invalid_snapshot"), out);
    return commitAttempt(state, asked, { snapshot: { ...stage.snapshot, messages } }, out);
  }
  if (stage.kind !== "asked") return state;

  const hasLeftSource = goal.route !== state.route;
  const phase: Attaching = {
    ...asked,
    fallback: hasLeftSource ? { closedBy: asked.fallback.closedBy } : asked.fallback,
  };
  const next: State = { ...state, phase, wired: hasLeftSource ? without(state.wired, state.route) : state.wired };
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
      if (reading.snapshotId === stage.failedSnapshotId) {
        return failAttempt(next, new ConnectionError("snapshot_failed"), out);
      }
      awaitSnapshot(next, phase.owner, out);
      return { ...next, phase: { ...phase, stage: { kind: "streaming", named: reading } } };
    }
    case "bare": {
      if (state.sessionId === undefined) {
        return forgetSnapshot(commitAttempt(next, phase, { snapshot }, out));
      }
      out.push({ type: "request", owner: phase.owner, command: { type: "get_messages", activeSessionId: goal.route } });
      return { ...next, phase: { ...phase, stage: { kind: "reading", snapshot } } };
    }
  }
}

function onAttemptFrame(state: State, phase: Attaching, frame: SessionFrame, out: Effect[]): State {
  const { stage } = phase;
  switch (frame.type) {
    case "session_event":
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
      const replacedBy = frame.type === "session_replaced" ? frame.state?.sessionId : stage.replacedBy;
      return { ...next, phase: { ...next.phase, stage: { ...stage, replacedBy } } };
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
  const former = phase.goal.route === state.route ? phase.fallback.attachment : undefined;
  const coveredBySnapshot = unanswered;
  if (coveredBySnapshot && former && phase.fence.frames.length === 0) return dispatch(state, frame, out);
  const fence = hold(phase.fence, frame);
  if (fence) return { ...state, phase: { ...phase, fence } };
  // A peer's busy attachment must not overflow this one with events that the snapshot will hold anyway.
  return coveredBySnapshot ? loseFallback(state, phase, frame) : overflow(state, out);
}

function onAttemptSnapshot(state: State, phase: Attaching, frame: SnapshotFrame, out: Effect[]): State {
  const { stage } = phase;
  if (stage.kind === "asked") {
    const failedSnapshotId = frame.type === "session_snapshot_failed" ? frame.snapshotId : stage.failedSnapshotId;
    const next = isResyncBegin(frame) ? loseFallback(state, phase, frame) : { ...state, phase };
    return { ...next, phase: { ...next.phase, stage: { ...stage, failedSnapshotId } } };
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
  return commitAttempt(state, phase, { ...stage.named, snapshot }, out);
}

/** A frame of the session that a reattach is leaving. Nothing in it starts any work. */
function onSourceFrame(state: State, phase: Attaching, frame: SessionFrame, out: Effect[]): State {
  const { attachment } = phase.fallback;
  switch (frame.type) {
    case "session_event":
    case "extension_ui_request":
      return attachment ? dispatch(state, frame, out) : state;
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
  const attachment = { request };
  const { snapshot } = accepted;

  const notices: ConnectionEvent[] = [];
  const isFirst = state.sessionId === undefined;
  const hasMoved = state.place !== undefined && !isSameCursor(state.place.cursor, snapshot.lastEventCursor);
  if (!isFirst && snapshot.state.sessionId !== state.sessionId) notices.push(replacedEvent(snapshot));
  else if (hasMoved || (!isFirst && (state.recovery || !goal.caller))) {
    notices.push({ type: "session_resynced", snapshot });
  }
  if (state.told === "reconnecting") notices.push({ type: "connection_status", status: "connected" });

  // Superseded attempts may have attached other sessions.
  for (const route of without(state.wired, goal.route)) out.push({ type: "detach", route });
  if (goal.caller) out.push({ type: "settle", caller: goal.caller });
  return {
    ...state,
    phase: attached(attachment, snapshot, notices, phase.fence),
    route: goal.route,
    sessionId: snapshot.state.sessionId,
    place: placeOf(snapshot),
    told: state.told === "closed" ? "connected" : state.told,
    wired: [goal.route],
    recovery: undefined,
  };
}

function failAttempt(state: State, error: HoldfastError, out: Effect[]): State {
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
  // With no caller to reject, only listeners can be told.
  if (!goal.caller) return close(state, error, out);
  const { attachment, closedBy } = phase.kind === "attaching" ? phase.fallback : ({} as Attaching["fallback"]);
  if (attachment) {
    const backlog = phase.kind === "attaching" && goal.route === state.route ? phase.fence.frames : [];
    return leave(state, { kind: "attached", attachment, backlog }, error, out);
  }
  const detached = leave(state, { kind: "detached" }, error, out);
  return closedBy ? close(detached, closedBy, out) : detached;
}

// Events

function onFrame(state: State, frame: SessionFrame, out: Effect[]): State {
  const { phase, route } = state;
  const isOfTarget = phase.kind === "attaching" && frame.activeSessionId === phase.goal.route;
  if (!isOfTarget && frame.activeSessionId !== route) return state;
  if (phase.kind === "connecting" || phase.kind === "ended") return state;
  if (frame.type === "session_closed" && frame.reason === "update") {
    out.push({ type: "leave_for_update" });
    return state;
  }
  if (phase.kind === "attaching") return (isOfTarget ? onAttemptFrame : onSourceFrame)(state, phase, frame, out);
  if (frame.type === "session_closed") {
    return close({ ...state, wired: without(state.wired, route) }, closeError(frame), out);
  }
  if (phase.kind === "detached") return state;
  switch (frame.type) {
    case "session_event":
    case "extension_ui_request": {
      if (phase.kind === "attached") return dispatch(state, frame, out);
      const fence = hold(phase.fence, frame);
      return fence ? { ...state, phase: { ...phase, fence } } : overflow(state, out);
    }
    case "session_detached":
      return { ...state, phase: { kind: "detached" }, wired: without(state.wired, route) };
    case "session_replaced":
      return onReplaced(state, phase, frame, out);
    case "session_resynced": {
      const snapshot = readSnapshot(frame.snapshot, route, frame.snapshot?.messages);
      if (!snapshot) return repair(state, out);
      const syncing = phase.kind === "syncing" ? phase : beginSync(state, phase, undefined);
      return isAwaited(syncing, snapshot) ? commitSync(state, syncing, snapshot) : state;
    }
    case "session_snapshot_begin":
    case "session_snapshot_chunk":
    case "session_snapshot_end":
    case "session_snapshot_failed":
      return onSyncSnapshot(state, phase, frame, out);
    default:
      return state;
  }
}

/** The one way from a frame to listeners. */
function dispatch(state: State, frame: EventFrame, out: Effect[]): State {
  const event = readEvent(frame);
  if (!event) return close(state, new DaemonClientError("invalid_daemon_frame"), out);
  const { cursor } = event;
  const isRepeat = isBehind(cursor, state.place);
  // An open question is asked again after a snapshot, which does not hold it.
  if (isRepeat && event.type !== "extension_ui_request") return state;
  out.push({ type: "emit", event });
  const place = cursor && !isRepeat ? { cursor: { ...cursor } } : state.place;
  return forgetSnapshot({ ...state, place });
}

function onNext(state: State, phase: Attached, out: Effect[]): State {
  const [first, ...backlog] = phase.backlog;
  if (!first) return state;
  const next = { ...state, phase: { ...phase, backlog } };
  if (first.type !== "notice") return dispatch(next, first, out);
  out.push({ type: "emit", event: first.event });
  return first.event.type === "connection_status" ? { ...next, told: "connected" } : next;
}

// Replacement and resync

function onReplaced(state: State, phase: Attached | Syncing, frame: SessionReplacedFrame, out: Effect[]): State {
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
  return commitSync(state, syncing, snapshot);
}

function beginSync(state: State, phase: Attached | Syncing, replacedBy: string | undefined): Syncing {
  const { attachment } = phase;
  const fence = EMPTY_FENCE;
  return { kind: "syncing", owner: state.lastOwner + 1, attachment, replacedBy, fence, stage: { kind: "streaming" } };
}

function onSyncSnapshot(state: State, phase: Attached | Syncing, frame: SnapshotFrame, out: Effect[]): State {
  const assembly = phase.kind === "syncing" ? phase.stage.assembly : undefined;
  if (assembly ? frame.snapshotId !== assembly.snapshotId : !opensSync(state, phase, frame)) return state;
  const progress = assemble(assembly, frame);
  if (progress.kind === "broken") return repair(state, out);
  const snapshot = progress.kind === "whole" ? progress.snapshot : progress.assembly.head;
  const { sessionId } = snapshot.state;
  const syncing =
    phase.kind === "syncing" ? phase : beginSync(state, phase, sessionId === state.sessionId ? undefined : sessionId);
  if (!isAwaited(syncing, snapshot)) return state;
  if (progress.kind === "whole") return commitSync(state, syncing, snapshot);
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

function isAwaited({ replacedBy }: Syncing, snapshot: ConnectionSnapshot): boolean {
  return replacedBy === undefined || replacedBy === snapshot.state.sessionId;
}

function commitSync(state: State, phase: Syncing, snapshot: ConnectionSnapshot): State {
  const { attachment } = phase;
  const { sessionId } = snapshot.state;
  const isReplacement = phase.replacedBy !== undefined || sessionId !== state.sessionId;
  const notice: ConnectionEvent = isReplacement ? replacedEvent(snapshot) : { type: "session_resynced", snapshot };
  const place = placeOf(snapshot);
  return { ...state, phase: attached(attachment, snapshot, [notice], phase.fence), sessionId, place };
}

/** The daemon's snapshot failed, so what listeners know is out of date. A new attach brings another. */
function repair(state: State, out: Effect[]): State {
  return beginAttempt({ ...state, phase: { kind: "detached" } }, { route: state.route, restarts: 0 }, out);
}

// Loss and recovery

function onTransportEnd(state: State, { kind, error }: TransportEnd, out: Effect[]): State {
  const { phase, recovery, settings } = state;
  if (error.code === "client_closed") return { ...close(state, error, out), phase: { kind: "ended", cause: error } };
  if (kind === "final") return close(state, error, out);
  if (recovery) {
    const next = { ...state, recovery: { ...recovery, afterUpdate: recovery.afterUpdate || kind === "update" } };
    // A reconnect that is under way finds out for itself.
    return phase.kind === "attaching" ? retry(next, phase.goal, out) : next;
  }
  if (kind === "reset") return leave(state, { kind: "detached", cause: error }, error, out);
  if (phase.kind === "detached") return state.sessionId === undefined ? state : close(state, error, out);
  if (kind === "lost" && !settings.recoversFromLoss) return close(state, error, out);

  const owner = state.lastOwner + 1;
  out.push({ type: "deadline", owner, afterMs: settings.reconnectTimeoutMs, code: "recovery_failed" });
  const begun = { owner, afterUpdate: kind === "update", failedTries: 0 };
  const goal = "goal" in phase ? phase.goal : { route: state.route, restarts: 0 };
  const next = reconnect({ ...state, recovery: begun, lastOwner: owner }, goal, 0, out);
  if (state.told !== "reconnecting") {
    out.push({ type: "emit", event: { type: "connection_status", status: "reconnecting" } });
  }
  return { ...next, told: "reconnecting" };
}

function retry(state: State, goal: Goal, out: Effect[]): State {
  const { recovery } = state;
  if (!recovery) return state;
  const delayMs = Math.min(FIRST_RETRY_DELAY_MS * 2 ** recovery.failedTries, MAX_RETRY_DELAY_MS);
  return reconnect({ ...state, recovery: { ...recovery, failedTries: recovery.failedTries + 1 } }, goal, delayMs, out);
}

function reconnect(state: State, goal: Goal, delayMs: number, out: Effect[]): State {
  const owner = state.lastOwner + 1;
  const findSessionId = state.recovery?.afterUpdate ? state.sessionId : undefined;
  out.push({ type: "reconnect", owner, delayMs, findSessionId });
  return { ...state, lastOwner: owner, phase: { kind: "connecting", owner, goal } };
}

function onConnected(state: State, goal: Goal, movedTo: string | undefined, out: Effect[]): State {
  if (!state.greeting) return failAttempt(state, new DaemonClientError("connection_lost"), out);
  const followsMove = movedTo !== undefined && (!goal.caller || goal.route === state.route);
  return beginAttempt(state, followsMove ? { ...goal, route: movedTo } : goal, out);
}

function hasLastingRoutes({ greeting }: State): boolean {
  return greeting?.hello.serverCapabilities.includes(SESSION_CONTROL) ?? false;
}

// Endings

function leave(state: State, phase: Phase, error: HoldfastError, out: Effect[]): State {
  rejectCaller(state.phase, error, out);
  return { ...state, phase, recovery: undefined };
}

function close(state: State, cause: HoldfastError, out: Effect[]): State {
  const next = leave(state, { kind: "detached", cause }, cause, out);
  if (state.told !== "closed") {
    out.push({ type: "emit", event: { type: "closed", code: cause.code, error: cause.message } });
  }
  return { ...next, told: "closed" };
}

function overflow(state: State, out: Effect[]): State {
  const cause = new ConnectionError("held_frames_overflow");
  return { ...close({ ...state, told: "connected" }, cause, out), phase: { kind: "ended", cause } };
}

function rejectCaller(phase: Phase, error: HoldfastError, out: Effect[]): void {
  if ("goal" in phase && phase.goal.caller) out.push({ type: "settle", caller: phase.goal.caller, error });
}

function closeError({ reason }: SessionClosedFrame): HoldfastError {
  if (reason === "shutdown") return new DaemonClientError("daemon_shutdown");
  return new DaemonCommandError({ code: "session_closed" });
}

// Small parts

function attached(
  attachment: Attachment,
  snapshot: ConnectionSnapshot,
  notices: ConnectionEvent[],
  fence: Fence,
): Attached {
  const backlog = [...notices.map((event) => ({ type: "notice", event }) as const), ...fence.frames];
  return { kind: "attached", attachment, snapshot, backlog };
}

function forgetSnapshot(state: State): State {
  const { phase } = state;
  return phase.kind === "attached" && phase.snapshot ? { ...state, phase: { ...phase, snapshot: undefined } } : state;
}

function awaitSnapshot({ settings }: State, owner: Owner, out: Effect[]): void {
  out.push({ type: "deadline", owner, afterMs: settings.snapshotTimeoutMs, code: "snapshot_timeout" });
}

function isResyncBegin(frame: SessionFrame): boolean {
  return frame.type === "session_snapshot_begin" && frame.purpose === "resync";
}

function replacedEvent({ state, messages }: ConnectionSnapshot): ConnectionEvent {
  return { type: "session_replaced", state, messages };
}

function placeOf({ lastEventCursor }: ConnectionSnapshot): Place | undefined {
  return lastEventCursor && { cursor: { ...lastEventCursor } };
}

function without(routes: readonly string[], unwanted: string): string[] {
  return routes.filter((route) => route !== unwanted);
}
