// The endings and small steps that every part of the attachment machine shares.

import { DaemonClientError, DaemonCommandError, type HoldfastError } from "@holdfast/daemon-client";
import { CORRELATED_PROMPT_LIFECYCLE, type SessionClosedFrame } from "@holdfast/protocol";
import type { CommittedAttach, Effect, Owner, Phase, State } from "./attachment-state.js";
import type { Place } from "./cursors.js";
import { DaemonAgentConnectionError as ConnectionError } from "./errors.js";
import type { ConnectionSnapshot } from "./types.js";

export function leave(state: State, phase: Phase, error: HoldfastError, out: Effect[]): State {
  rejectCaller(state.phase, error, out);
  return { ...state, phase, recovery: undefined };
}

export function close(state: State, cause: HoldfastError, out: Effect[]): State {
  const next = leave(state, { kind: "detached", cause }, cause, out);
  if (state.lastEmittedStatus !== "closed") {
    out.push({ type: "emit", event: { type: "closed", code: cause.code, error: cause.message } });
  }
  return { ...next, lastEmittedStatus: "closed" };
}

export function overflow(state: State, out: Effect[]): State {
  const cause = new ConnectionError("held_frames_overflow");
  return { ...close({ ...state, lastEmittedStatus: "connected" }, cause, out), phase: { kind: "ended", cause } };
}

export function rejectCaller(phase: Phase, error: HoldfastError, out: Effect[]): void {
  if ("goal" in phase && phase.goal.caller) out.push({ type: "settle", caller: phase.goal.caller, error });
}

export function closeError({ reason }: SessionClosedFrame): HoldfastError {
  if (reason === "shutdown") return new DaemonClientError("daemon_shutdown");
  return new DaemonCommandError({ code: "session_closed" });
}

export function awaitSnapshot({ settings }: State, owner: Owner, out: Effect[]): void {
  out.push({ type: "deadline", owner, afterMs: settings.snapshotTimeoutMs, code: "snapshot_timeout" });
}

export function placeOf({ lastEventCursor }: ConnectionSnapshot, { inLog }: CommittedAttach): Place | undefined {
  return lastEventCursor && { cursor: { ...lastEventCursor }, inLog };
}

export function isCorrelating({ proved }: CommittedAttach): boolean {
  return proved.includes(CORRELATED_PROMPT_LIFECYCLE);
}

export function unproved(attachment: CommittedAttach): CommittedAttach {
  return { ...attachment, proved: [] };
}

export function without(routes: readonly string[], unwanted: string): string[] {
  return routes.filter((route) => route !== unwanted);
}
