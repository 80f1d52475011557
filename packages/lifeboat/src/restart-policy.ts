/** Keeps the current release's daemon alive between changes. It does no I/O. */
import type { Decision, Observation, State } from "./state.js";
import { beginChange, DEFAULT_READY_TIMEOUT_MS, fallbackOf } from "./switch.js";

/** A daemon that is silent for this long is killed. */
const HANG_MS = 20_000;
/** That many crashes, within that time, are a crash loop. */
const CRASH_LOOP = { count: 5, withinMs: 300_000 };
const BACK_OFF_MS = { first: 100, last: 30_000 };

export function decideRestart(state: State, observed: Observation, newChangeId: () => string): Decision {
  const { current, started, crashes } = state;
  const { now } = observed;
  if (state.held || current === null) return { state };
  if (started && !observed.startedIsAlive) {
    // It may only have lost the lock to a daemon that a client started.
    const isCrash = !(started.wasReady ? observed.startedExit?.isClean : observed.anyIsAlive);
    const recent = crashes.filter((at) => now - at < CRASH_LOOP.withinMs);
    return { state: { ...state, started: null, silentSince: null, crashes: isCrash ? [...recent, now] : recent } };
  }
  if (observed.anyIsAlive) return checkForHang(state, observed);

  const lastCrash = crashes.at(-1) ?? 0;
  const isLoop = crashes.length >= CRASH_LOOP.count;
  const isDue = now < lastCrash || now - lastCrash >= backOffMs(crashes.length);
  const fallback = fallbackOf(state);
  if (!isDue && !(isLoop && fallback)) return { state };
  const isIntact = observed.isIntact(current);
  if (isIntact && !isLoop) return { state, effect: { start: current } };

  const problem = isIntact
    ? `Release ${current} keeps crashing.`
    : `Release ${current} has changed since it was copied.`;
  if (fallback) {
    const timing = { watchMs: 0, readyTimeoutMs: DEFAULT_READY_TIMEOUT_MS };
    return {
      state: beginChange(state, { id: newChangeId(), kind: "recovery", to: fallback, reason: problem, ...timing }, now),
    };
  }
  return {
    state: state.problem === problem ? state : { ...state, problem },
    effect: isIntact ? { start: current } : undefined,
  };
}

function backOffMs(crashCount: number): number {
  return crashCount < 2 ? 0 : Math.min(BACK_OFF_MS.first * 2 ** (crashCount - 2), BACK_OFF_MS.last);
}

function checkForHang(state: State, { now, answer }: Observation): Decision {
  const { started, silentSince, problem } = state;
  if (typeof answer === "string") {
    if (silentSince === null) return { state: { ...state, silentSince: now } };
    return now - silentSince < HANG_MS ? { state } : { state: { ...state, silentSince: null }, effect: "kill" };
  }
  if (silentSince === null && problem === null && started?.wasReady !== false) return { state };
  return {
    state: {
      ...state,
      silentSince: null,
      problem: null,
      started: started && { ...started, wasReady: answer.isFromStarted },
    },
  };
}
