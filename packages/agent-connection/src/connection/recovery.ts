// What follows a transport's end.

import type { TransportEnd } from "@holdfast/daemon-client";
import type { Effect, Goal, State } from "./attachment-state.js";
import { close, leave } from "./transitions.js";

const FIRST_RETRY_DELAY_MS = 25;
const MAX_RETRY_DELAY_MS = 1000;

export function onTransportEnd(state: State, { kind, error }: TransportEnd, out: Effect[]): State {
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
  if (state.lastEmittedStatus !== "reconnecting") {
    out.push({ type: "emit", event: { type: "connection_status", status: "reconnecting" } });
  }
  return { ...next, lastEmittedStatus: "reconnecting" };
}

export function retry(state: State, goal: Goal, out: Effect[]): State {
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
