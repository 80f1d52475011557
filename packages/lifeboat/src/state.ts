/** The lifeboat's persistent state. It is written whole and synced before anything that it calls for is done. */
import type { ProcessIdentity } from "./processes.js";

export interface State {
  format: 1;
  /** Grows with each write, so that a decision made on an older state is dropped. */
  revision: number;
  /** What `releases/current` must point at. A candidate becomes it only when it is promoted. */
  current: string | null;
  lastKnownGood: string | null;
  /** The good release before that. */
  previous: string | null;
  held: boolean;
  releases: Record<string, Release>;
  /** The daemon that the lifeboat last started, until it is seen to have ended. */
  started: { process: ProcessIdentity; release: string; wasReady: boolean } | null;
  /** Since when a daemon that is alive has not answered as it should. */
  silentSince: number | null;
  /** The times of the current release's recent crashes. */
  crashes: number[];
  /** Why the current release cannot be kept running. */
  problem: string | null;
  change: Change | null;
}

export interface Release {
  sha256: string;
  source: string;
  addedAt: number;
  /** What its trial reported, if it got that far. */
  version?: string;
  store?: StoreVersions;
}

export interface StoreVersions {
  /** The newest format that the release writes. It reads any store whose minimum reader version is no higher. */
  format: number;
  minReader: number;
}

/** One attempt to switch to another release. */
export interface Change {
  id: string;
  kind: "deploy" | "rollback" | "use" | "recovery";
  from: string | null;
  /** `null` until a deploy has copied its candidate. */
  to: string | null;
  startedAt: number;
  watchMs: number;
  readyTimeoutMs: number;
  /** How many holders the old daemon could not reach either, if it said. */
  unreachableBefore: number | null;
  checks: Check[];
  /** Why it was begun, or else why it is being undone. */
  reason: string;
  step: Step;
  stepSince: number;
}

export interface Check {
  name: string;
  passed: boolean;
  at: number;
  detail: string;
}

export type Verdict = "promoted" | "refused" | "rolled_back" | "switched" | "failed" | "superseded";

/** The target of a switch. With `undoing`, the switch is a rollback to the last known good release. */
export interface Leg {
  release: string | null;
  undoing: boolean;
  /** How often it was retried, because another daemon took the lock first or no lifeboat saw how its own exited. */
  racesLost: number;
}

export type Step =
  | { name: "trial"; owner: ProcessIdentity; scratchHome: string }
  | { name: "stop" | "start" | "await_ready" | "watch"; leg: Leg }
  | { name: "finish"; verdict: Verdict; scratchHome?: string };

export const EMPTY_STATE: State = {
  format: 1,
  revision: 0,
  current: null,
  lastKnownGood: null,
  previous: null,
  held: false,
  releases: {},
  started: null,
  silentSince: null,
  crashes: [],
  problem: null,
  change: null,
};

/** What is true at one moment. */
export interface Observation {
  now: number;
  /** The process of `started` is alive. */
  startedIsAlive: boolean;
  /** How it ended, if it was this process's child. */
  startedExit?: { isClean: boolean; text: string };
  /** Any daemon of this home is alive or listens, whoever started it. */
  anyIsAlive: boolean;
  /** The answer to the readiness request, or why there was none. */
  answer: { isReady: boolean; isFromStarted: boolean; unreachableHolders: number } | string;
  /** The process that runs the trial is alive. */
  ownerIsAlive: boolean;
  isIntact(release: string): boolean;
}

/** What to do once the state is on disk. Each is safe to repeat. */
export type Effect = "ask_to_stop" | "kill" | "finish" | { start: string };

export interface Decision {
  state: State;
  effect?: Effect;
}
