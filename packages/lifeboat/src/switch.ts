/**
 * A change of release. It does no I/O.
 *
 *     trial ─► stop ─► start ─► await_ready ─► watch ─► finish
 *       │       ▲                    │           │        ▲
 *       │       └─ undoing: back to the last known good ──┤
 *       └─ refused, or its process died ──────────────────┘
 *
 * Only a deploy has a trial and a watch. Each step uses a new observation, so any lifeboat process can take it.
 */
import type { Change, Check, Decision, Leg, Observation, State, Step, Verdict } from "./state.js";

export const DEFAULT_READY_TIMEOUT_MS = 20_000;
/** How long a daemon has to exit before it is killed. */
const STOP_DEADLINE_MS = 3000;
/** How long a watched daemon may be silent or not ready, unless the ready timeout is shorter. */
const WATCH_SILENCE_MS = 10_000;
const GIVE_UP_STOP_MS = 20_000;
const MAX_RACES_LOST = 5;
export const INTERRUPTED = "The deploy was interrupted in its trial.";

export type NewChange = Pick<Change, "id" | "kind" | "to" | "watchMs" | "readyTimeoutMs" | "reason">;

/** Where a rollback leads. */
export function fallbackOf({ current, lastKnownGood, previous }: State): string | null {
  return current === lastKnownGood ? previous : lastKnownGood;
}

/** Begins with a trial if one is given. Without one, clients that find no lifeboat must start the new release too. */
export function beginChange(state: State, change: NewChange, now: number, trial?: Step): State {
  const step = trial ?? { name: "stop", leg: { release: change.to, undoing: false, racesLost: 0 } };
  const begun: Change = {
    ...change,
    from: state.current,
    startedAt: now,
    unreachableBefore: null,
    checks: [],
    step,
    stepSince: now,
  };
  return { ...state, current: trial ? state.current : change.to, change: begun };
}

export function enterStep(state: State, step: Step, now: number, check?: Omit<Check, "at">, reason?: string): State {
  const change = state.change as Change;
  const checks = check ? [...change.checks, { ...check, at: now }] : change.checks;
  return {
    ...state,
    silentSince: null,
    change: { ...change, step, stepSince: now, checks, reason: reason ?? change.reason },
  };
}

/** Ends the change where it stands, with no further switch. */
export function finishChange(state: State, verdict: Verdict, reason: string, now: number): State {
  const { step } = state.change as Change;
  const scratchHome = "scratchHome" in step ? step.scratchHome : undefined;
  return enterStep(state, { name: "finish", verdict, scratchHome }, now, undefined, reason);
}

export function advance(state: State, change: Change, observed: Observation): Decision {
  const { step } = change;
  switch (step.name) {
    case "trial":
      return {
        state: observed.ownerIsAlive ? state : finishChange(state, "refused", INTERRUPTED, observed.now),
      };
    case "stop":
      return stop(state, change, step.leg, observed);
    case "start":
      return start(state, step.leg, observed);
    case "await_ready":
      return { state: awaitReady(state, change, step.leg, observed) };
    case "watch":
      return { state: watch(state, change, step.leg, observed) };
    case "finish":
      return { state, effect: "finish" };
  }
}

function stop(state: State, { stepSince, checks }: Change, leg: Leg, observed: Observation): Decision {
  const waitedMs = observed.now - stepSince;
  const elapsed = waitedMs >= STOP_DEADLINE_MS;
  if (!observed.anyIsAlive) {
    const detail = elapsed ? "The daemon before was killed at the deadline." : "No daemon has the home.";
    return {
      state: enterStep({ ...state, started: null }, { name: "start", leg }, observed.now, {
        name: "stop",
        passed: true,
        detail,
      }),
    };
  }
  if (waitedMs >= GIVE_UP_STOP_MS && checks.at(-1)?.name === "kill") {
    return {
      state: finishChange(state, "failed", "The running daemon could not be stopped. End it by hand.", observed.now),
    };
  }
  if (!elapsed) return { state, effect: "ask_to_stop" };
  if (checks.at(-1)?.name === "kill") return { state, effect: "kill" };
  const kill = { name: "kill", passed: true, detail: "The daemon did not leave in time.", at: observed.now };
  // A lifeboat that comes back late must not give up before its own signal has had time to work.
  const change = { ...(state.change as Change), checks: [...checks, kill], stepSince: observed.now - STOP_DEADLINE_MS };
  return { state: { ...state, change }, effect: "kill" };
}

function start(state: State, leg: Leg, observed: Observation): Decision {
  const { release } = leg;
  if (release === null) return { state: completeSwitch(state, leg, observed.now) };
  if (state.started) return { state: enterStep(state, { name: "await_ready", leg }, observed.now) };
  if (observed.isIntact(release)) return { state, effect: { start: release } };
  return { state: fail(state, leg, "hash", `Release ${release} has changed since it was copied.`, observed.now) };
}

function awaitReady(state: State, change: Change, leg: Leg, observed: Observation): State {
  const { now, answer } = observed;
  const problem = readinessProblem(change, leg, observed);
  if (!problem) {
    const started = state.started && { ...state.started, wasReady: true };
    const ready = enterStep({ ...state, started }, { name: "watch", leg }, now, {
      name: "ready",
      passed: true,
      detail: `${leg.release} is ready.`,
    });
    return change.kind === "deploy" && !leg.undoing ? ready : completeSwitch(ready, leg, now);
  }
  const isOtherDaemon =
    typeof answer === "string" ? !observed.startedIsAlive && observed.anyIsAlive : !answer.isFromStarted;
  // Its lifeboat may have died before letting it run, or the machine restarted. Neither says that the release is bad.
  const exitWasUnobserved = !observed.startedIsAlive && !observed.startedExit;
  if ((isOtherDaemon || exitWasUnobserved) && leg.racesLost < MAX_RACES_LOST) {
    return enterStep(state, { name: "stop", leg: { ...leg, racesLost: leg.racesLost + 1 } }, now);
  }
  if (!observed.startedIsAlive)
    return fail(state, leg, "ready", `${leg.release} ${describeExit(observed)} before it was ready.`, now);
  // A strict limit for a candidate must not fail the rollback too.
  const timeoutMs = Math.max(change.readyTimeoutMs, leg.undoing ? DEFAULT_READY_TIMEOUT_MS : 0);
  if (now - change.stepSince < timeoutMs) return state;
  return fail(state, leg, "ready", `${leg.release} was not ready in ${timeoutMs / 1000} s: ${problem}`, now);
}

function watch(state: State, change: Change, leg: Leg, observed: Observation): State {
  const { now } = observed;
  if (!observed.startedIsAlive)
    return fail(state, leg, "watch", `${leg.release} ${describeExit(observed)} under watch.`, now);
  const problem = readinessProblem(change, leg, observed);
  if (problem) {
    if (state.silentSince === null) return { ...state, silentSince: now };
    if (now - state.silentSince < Math.min(WATCH_SILENCE_MS, change.readyTimeoutMs)) return state;
    return fail(state, leg, "watch", `${leg.release} hung or was not ready under watch: ${problem}`, now);
  }
  if (now - change.stepSince < change.watchMs)
    return state.silentSince === null ? state : { ...state, silentSince: null };
  const previous = state.lastKnownGood === leg.release ? state.previous : state.lastKnownGood;
  const promoted = { ...state, current: leg.release, lastKnownGood: leg.release, previous, crashes: [], problem: null };
  const detail = `${leg.release} outlasted its watch of ${change.watchMs / 1000} s.`;
  return enterStep(
    promoted,
    { name: "finish", verdict: "promoted" },
    now,
    { name: "watch", passed: true, detail },
    detail,
  );
}

function readinessProblem({ unreachableBefore }: Change, leg: Leg, { answer }: Observation): string | undefined {
  if (typeof answer === "string") return answer;
  if (!answer.isFromStarted) return "Another daemon answers.";
  if (!answer.isReady) return "It says that it is not ready.";
  const lostSome = !leg.undoing && answer.unreachableHolders > (unreachableBefore ?? Number.POSITIVE_INFINITY);
  return lostSome ? "It cannot reach holders that the daemon before it could." : undefined;
}

function describeExit({ startedExit }: Observation): string {
  return startedExit?.text ?? "ended";
}

/** The target release is running, or there was none to go back to. */
function completeSwitch(state: State, leg: Leg, now: number): State {
  const { kind, reason } = state.change as Change;
  const settled = { ...state, crashes: [], problem: null };
  if (leg.undoing) return finishChange(settled, "rolled_back", reason, now);
  if (kind === "use") return finishChange(settled, "switched", reason, now);
  // The release that was left is good no longer, and nothing leads back to it by itself.
  const previous = state.lastKnownGood === leg.release ? state.previous : null;
  return finishChange({ ...settled, lastKnownGood: leg.release, previous }, "switched", reason, now);
}

function fail(state: State, leg: Leg, name: string, detail: string, now: number): State {
  const { reason, kind } = state.change as Change;
  const check = { name, passed: false, detail };
  if (leg.undoing || (leg.release === state.lastKnownGood && kind !== "deploy")) {
    return enterStep(state, { name: "finish", verdict: "failed" }, now, check, `${reason} Then: ${detail}`);
  }
  // A release that failed as a rollback target is not tried again, or two bad ones would alternate for ever.
  const previous = leg.release === state.previous ? null : state.previous;
  const back: Leg = { release: state.lastKnownGood, undoing: true, racesLost: 0 };
  return enterStep({ ...state, current: back.release, previous }, { name: "stop", leg: back }, now, check, detail);
}
