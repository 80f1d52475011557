// The attachment machine: every decision about attaching, replacement and recovery, and about the proof. It does no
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
  ACP_UPDATES,
  CORRELATED_PROMPT_LIFECYCLE,
  type DaemonFrame,
  type EventCursor,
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
import { cursorOf, type EventFrame, isCorrelated, readEvent, withoutSeenUpdates } from "./event-frames.js";
import { EMPTY_FENCE, hold } from "./fence.js";
import { isRival, keepsCapabilities } from "./peers.js";
import { assemble, isMessageList, isStateOf, readSnapshot, shapeSnapshot } from "./snapshots.js";
import type { ConnectionEvent, ConnectionSnapshot } from "./types.js";

/** How often one attach starts again because its session was replaced under it. */
const MAX_ATTACH_RESTARTS = 3;
const FIRST_RETRY_DELAY_MS = 25;
const MAX_RETRY_DELAY_MS = 1000;
/** Failures of a recovery's attach that another try would only repeat. */
const LASTING_FAILURES = /^(invalid_|session_closed$|unknown_|client_closed$)/;
/** What a bare summary counts for. */
const PROVES_NOTHING = { echo: [], replayIsComplete: false };

/** A frame about one session. */
type SessionFrame = Extract<DaemonFrame, { activeSessionId: string }>;

export function initialState(
  settings: Settings,
  route: string,
  greeting: Greeting | undefined,
  resumeCursor: EventCursor | undefined,
): State {
  return {
    settings,
    phase: { kind: "detached" },
    route,
    sessionId: undefined,
    place: resumeCursor ? { cursor: resumeCursor, inLog: true } : undefined,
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

/** The proof. Only a commit makes one, and only these two phases hold one. */
export function isProved({ phase }: State, capability: string): boolean {
  const holdsProof = phase.kind === "attached" || (phase.kind === "syncing" && phase.replacedBy === undefined);
  return holdsProof && phase.attachment.proved.includes(capability);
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
      if (phase.kind === "syncing") return onLifecycles(state, phase, input.data, out);
      return state;
    case "failed":
      if (input.owner === state.recovery?.owner) return close(state, input.error, out);
      return phase.kind === "syncing" ? onSyncFailure(state, phase, out) : failAttempt(state, input.error, out);
    case "peer":
      return onPeer(state, input);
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
  const resumes = route === state.route && state.place?.inLog && capabilities.includes(ACP_UPDATES);
  const resumeCursor = resumes ? state.place?.cursor : undefined;
  // Prime answers a reattach to the same session with no attach result.
  const routing =
    route !== state.route && state.wired.includes(state.route)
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
    stage: { kind: "asked" },
  };
  return { ...connecting, phase, wired: [...without(state.wired, route), route] };
}

function fallbackOf({ phase, route }: State): Attaching["fallback"] {
  if (phase.kind === "attached" && phase.backlog.length === 0) return { attachment: unproved(phase.attachment) };
  if (phase.kind !== "attaching") return {};
  const missesFrames = phase.goal.route === route && phase.fence.frames.length > 0;
  return missesFrames ? {} : phase.fallback;
}

function onAttachAnswer(state: State, asked: Attaching, answer: Input & { type: "answered" }, out: Effect[]): State {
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
        return forgetSnapshot(commitAttempt(next, phase, { ...PROVES_NOTHING, snapshot }, out));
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
  const attachment: Attachment = {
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
  if (!isFirst && snapshot.state.sessionId !== state.sessionId) notices.push(replacedEvent(snapshot));
  else if (!replays && (hasMoved || (!isFirst && (state.recovery || !goal.caller)))) {
    notices.push({ type: "session_resynced", snapshot });
  }
  if (state.told === "reconnecting") notices.push({ type: "connection_status", status: "connected" });

  const held = phase.fence.frames.filter((frame) => isCorrelating(attachment) || !isCorrelated(frame));

  // Superseded attempts may have attached other sessions.
  for (const route of without(state.wired, goal.route)) out.push({ type: "detach", route });
  if (goal.caller) out.push({ type: "settle", caller: goal.caller });
  return {
    ...state,
    phase: attached(attachment, snapshot, notices, held),
    route: goal.route,
    sessionId: snapshot.state.sessionId,
    place: replays ? state.place : placeOf(snapshot, attachment),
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
  const held = phase.kind === "attaching" && goal.route === state.route ? phase.fence.frames : [];
  const backlog = held.filter((frame) => frame.type !== "prompt_lifecycle");
  // Correlated frames go with the attempt that held them, and the former attachment cannot go on past that gap.
  if (attachment && !backlog.some(isCorrelated)) {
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
    case "prompt_lifecycle":
    case "extension_ui_request": {
      if (phase.kind === "attached") return dispatch(state, phase.attachment, frame, out);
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
      return isAwaited(syncing, snapshot) ? commitSync(state, syncing, snapshot, out) : state;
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
function dispatch(state: State, attachment: Attachment, frame: EventFrame, out: Effect[]): State {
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
  const { settings, phase, route, sessionId, told, greeting, wired, recovery, lastOwner } = state;
  return { settings, phase, route, sessionId, place, told, greeting, wired, recovery, lastOwner };
}

function onNext(state: State, phase: Attached, out: Effect[]): State {
  const [first, ...backlog] = phase.backlog;
  if (!first) return state;
  const next = { ...state, phase: { ...phase, backlog } };
  if (first.type !== "notice") return dispatch(next, phase.attachment, first, out);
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
  if (isCorrelating(phase.attachment)) {
    const command = { type: "get_prompt_lifecycles", activeSessionId: state.route, sessionId };
    out.push({ type: "request", owner: syncing.owner, command });
    return { ...state, phase: { ...syncing, stage: { kind: "reconciling", snapshot } }, lastOwner: syncing.owner };
  }
  return commitSync(state, syncing, snapshot, out);
}

function beginSync(state: State, phase: Attached | Syncing, replacedBy: string | undefined): Syncing {
  const { attachment } = phase;
  // The log goes on through a replacement, so what it has sent so far is still owed.
  const fence = phase.kind === "syncing" && attachment.inLog ? phase.fence : EMPTY_FENCE;
  return { kind: "syncing", owner: state.lastOwner + 1, attachment, replacedBy, fence, stage: { kind: "streaming" } };
}

function onSyncSnapshot(state: State, phase: Attached | Syncing, frame: SnapshotFrame, out: Effect[]): State {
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

function isAwaited({ replacedBy }: Syncing, snapshot: ConnectionSnapshot): boolean {
  return replacedBy === undefined || replacedBy === snapshot.state.sessionId;
}

function onLifecycles(state: State, phase: Syncing, data: unknown, out: Effect[]): State {
  if (phase.stage.kind !== "reconciling") return state;
  const snapshot = shapeSnapshot({ ...phase.stage.snapshot, promptLifecycles: (data ?? null) as never }, true);
  return snapshot ? commitSync(state, phase, snapshot, out) : onSyncFailure(state, phase, out);
}

function onSyncFailure(state: State, phase: Syncing, out: Effect[]): State {
  if (phase.stage.kind !== "reconciling") return repair(state, out);
  // The replacement is certain, but its prompts are not.
  return commitSync(state, { ...phase, attachment: unproved(phase.attachment) }, phase.stage.snapshot, out);
}

function commitSync(state: State, phase: Syncing, unshaped: ConnectionSnapshot, out: Effect[]): State {
  const { attachment } = phase;
  const snapshot = shapeSnapshot(unshaped, isCorrelating(attachment));
  if (!snapshot) return repair(state, out);
  const { sessionId } = snapshot.state;
  const isReplacement = phase.replacedBy !== undefined || sessionId !== state.sessionId;
  const notice: ConnectionEvent = isReplacement ? replacedEvent(snapshot) : { type: "session_resynced", snapshot };
  const place = isReplacement && attachment.inLog ? state.place : placeOf(snapshot, attachment);
  return { ...state, phase: attached(attachment, snapshot, [notice], phase.fence.frames), sessionId, place };
}

/** The daemon's snapshot failed, so what listeners know is out of date. A new attach brings another. */
function repair(state: State, out: Effect[]): State {
  return beginAttempt({ ...state, phase: { kind: "detached" } }, { route: state.route, restarts: 0 }, out);
}

// Peers

function onPeer(state: State, { command, response }: Input & { type: "peer" }): State {
  const { phase } = state;
  // A route that a superseded attempt left behind is now the peer's to detach.
  const taken = command.targetActiveSessionId ?? command.activeSessionId;
  const next = { ...state, wired: state.wired.filter((route) => route === state.route || route !== taken) };
  const undoes = (ours: Attachment["request"], proved: readonly string[]): boolean =>
    response ? !keepsCapabilities(command, response, proved) : isRival(command, ours);
  if (phase.kind === "attaching") {
    // An answer that comes before ours was also given before ours.
    if (response && phase.stage.kind === "asked") return next;
    const echo = phase.stage.kind === "streaming" ? phase.stage.named.echo : [];
    return undoes(phase.request, echo) ? { ...next, phase: { ...phase, contested: true } } : next;
  }
  if (phase.kind !== "attached" && phase.kind !== "syncing") return next;
  const { attachment } = phase;
  return undoes(attachment.request, attachment.proved)
    ? { ...next, phase: { ...phase, attachment: unproved(attachment) } }
    : next;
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
  held: readonly EventFrame[],
): Attached {
  const backlog = [...notices.map((event) => ({ type: "notice", event }) as const), ...held];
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

function placeOf({ lastEventCursor }: ConnectionSnapshot, { inLog }: Attachment): Place | undefined {
  return lastEventCursor && { cursor: { ...lastEventCursor }, inLog };
}

function isCorrelating({ proved }: Attachment): boolean {
  return proved.includes(CORRELATED_PROMPT_LIFECYCLE);
}

function unproved(attachment: Attachment): Attachment {
  return { ...attachment, proved: [] };
}

function without(routes: readonly string[], unwanted: string): string[] {
  return routes.filter((route) => route !== unwanted);
}
