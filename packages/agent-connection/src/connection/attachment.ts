// The attachment machine: every decision about attaching, replacement and recovery, and about the proof. It does no
// I/O and changes nothing that it is given. Work belongs to the phase that began it, so to leave a phase is to retire
// its frames, its fence and its pending work at once. This file says what the proof is, and where each input goes.

import type { Greeting } from "@holdfast/daemon-client";
import type { EventCursor } from "@holdfast/protocol";
import type { CommittedAttach, Effect, Input, Owner, SessionFrame, Settings, State } from "./attachment-state.js";
import { failAttempt, onAttach, onAttachAnswer, onAttemptFrame, onConnected, onSourceFrame } from "./attempt.js";
import { dispatch, onNext } from "./dispatch.js";
import { DaemonAgentConnectionError as ConnectionError } from "./errors.js";
import { hold } from "./fence.js";
import { isRival, keepsCapabilities } from "./peers.js";
import { onTransportEnd } from "./recovery.js";
import {
  beginSync,
  commitSync,
  isAwaited,
  onLifecycles,
  onReplaced,
  onSyncFailure,
  onSyncSnapshot,
  repair,
} from "./replacement.js";
import { readSnapshot } from "./snapshots.js";
import { close, closeError, leave, overflow, unproved, without } from "./transitions.js";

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
    lastEmittedStatus: "connected",
    greeting,
    attachedRoutes: [],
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
      return onTransportEnd({ ...state, greeting: undefined, attachedRoutes: [] }, input.end, out);
    case "dispose": {
      const cause = new ConnectionError("connection_disposed");
      return leave(state, { kind: "ended", cause }, cause, out);
    }
  }
}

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
    return close({ ...state, attachedRoutes: without(state.attachedRoutes, route) }, closeError(frame), out);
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
      return { ...state, phase: { kind: "detached" }, attachedRoutes: without(state.attachedRoutes, route) };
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

function onPeer(state: State, { command, response }: Input & { type: "peer" }): State {
  const { phase } = state;
  // A route that a superseded attempt left behind is now the peer's to detach.
  const taken = command.targetActiveSessionId ?? command.activeSessionId;
  const next = {
    ...state,
    attachedRoutes: state.attachedRoutes.filter((route) => route === state.route || route !== taken),
  };
  const undoes = (ours: CommittedAttach["request"], proved: readonly string[]): boolean =>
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
