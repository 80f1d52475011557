/** The control loop: it observes, decides, writes the state, and only then acts. Several may run at once. */
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { wakeSupervisor } from "./clients.js";
import { kill, launch, observeDaemons, requestStop } from "./daemons.js";
import { type Evidence, findEvidence, recordEvidence } from "./evidence.js";
import { Failure } from "./failure.js";
import type { Home } from "./home.js";
import { ownerOf } from "./lock.js";
import { isRunning } from "./processes.js";
import { hasHash, keptReleases, removeUnlisted } from "./releases.js";
import { decideRestart } from "./restart-policy.js";
import type { Decision, Effect, Observation, State } from "./state.js";
import { advance } from "./switch.js";
import { clearTrial } from "./trial.js";

/** The polling interval while clients wait for a daemon, while one is watched, and while nothing happens. */
const TICK_MS = { switching: 10, watching: 200, idle: 1000 };
/** A hash that was just checked is not computed again while clients wait for the switch. */
const HASH_CACHE_MS = 5000;
/** How long a command leaves a step to the supervisor, in case that has hung. */
const SUPERVISOR_WAIT_MS = 5000;

/** Ids sort by time. */
export function newChangeId(): string {
  return `${new Date().toISOString().replace(/[-:.]/g, "")}-${randomBytes(6).toString("hex")}`;
}

export class Controller {
  readonly #home: Home;
  readonly #isSupervisor: boolean;
  readonly #report: (event: string | Evidence) => void;
  readonly #verified = new Map<string, number>();
  #child: { pid: number; exit?: Observation["startedExit"]; exited: Promise<unknown> } | undefined;
  #wake: () => void = () => {};
  #defers: boolean;

  /** Only the supervisor starts daemons between changes. */
  constructor(home: Home, isSupervisor: boolean, report: (event: string | Evidence) => void = () => {}) {
    this.#home = home;
    this.#isSupervisor = isSupervisor;
    this.#defers = !isSupervisor;
    this.#report = report;
  }

  isIntact(state: State, release: string): boolean {
    if (performance.now() < (this.#verified.get(release) ?? 0)) return true;
    const intact = hasHash(this.#home.release(release), state.releases[release]?.sha256);
    if (intact) this.#verified.set(release, performance.now() + HASH_CACHE_MS);
    return intact;
  }

  wake(): void {
    this.#wake();
  }

  /** Drives a change to its verdict. */
  async follow(changeId: string): Promise<Evidence> {
    while (this.#home.read().change?.id === changeId) await this.step();
    const evidence = findEvidence(this.#home, changeId);
    if (!evidence)
      throw new Failure("state_unreadable", "The change has left no evidence. Look with: holdfast-lifeboat status");
    return evidence;
  }

  /** Takes one step, or waits a while if there is none to take. */
  async step(): Promise<void> {
    const home = this.#home;
    const woken = new Promise<void>((resolve) => {
      this.#wake = resolve;
    });
    const before = home.read();
    const { state, effect } = await this.#decide(before);
    if ((state !== before || effect) && (await this.#deferToSupervisor(before))) return;
    // Check the hash while the old daemon still serves, so that clients do not wait for it.
    if (effect === "ask_to_stop" && state.change?.to) this.isIntact(state, state.change.to);
    if (state !== before || effect || (before.revision > 0 && home.linked() !== before.current)) {
      await home.locked(async (latest) => {
        if (latest.revision !== before.revision) return;
        home.link(latest.current);
        const written = state === before ? state : home.write(state);
        if (effect) await this.#act(written, effect);
      });
    }
    if (state !== before || effect === "finish") return;
    const step = state.change?.step.name;
    const isDown = this.#isSupervisor && state.current !== null && !state.held && state.started?.wasReady !== true;
    const pace = step === "watch" || step === "trial" || (!step && isDown) ? "watching" : step ? "switching" : "idle";
    const timer = setTimeout(this.#wake, TICK_MS[pace]);
    await woken;
    clearTimeout(timer);
  }

  /** Lets the supervisor take the step, so that the daemon does not inherit the operator's environment and login session. */
  async #deferToSupervisor({ revision }: State): Promise<boolean> {
    const isSupervised = (): boolean => ownerOf(this.#home.lifeboatPath("locks", "run")) !== undefined;
    if (!this.#defers || !isSupervised()) return false;
    wakeSupervisor();
    const deadline = performance.now() + SUPERVISOR_WAIT_MS;
    while (this.#defers && this.#home.read().revision === revision && isSupervised()) {
      await delay(TICK_MS.switching);
      this.#defers = performance.now() < deadline;
    }
    return true;
  }

  async #decide(state: State): Promise<Decision> {
    const { change, started } = state;
    if (!change && !this.#isSupervisor) return { state };
    const step = change?.step;
    const daemons = await observeDaemons(started?.process, step?.name === "stop");
    const child = this.#child?.pid === started?.process.pid ? this.#child : undefined;
    if (!daemons.startedIsAlive) await child?.exited;
    const observed: Observation = {
      ...daemons,
      now: Date.now(),
      startedExit: child?.exit,
      // A copy of the home must not clear away a trial that its original still runs.
      ownerIsAlive: step?.name === "trial" && isRunning(step.owner),
      isIntact: (release) => this.isIntact(state, release),
    };
    return change ? advance(state, change, observed) : decideRestart(state, observed, newChangeId);
  }

  async #act(state: State, effect: Effect): Promise<void> {
    if (effect === "ask_to_stop") await requestStop(state.started?.process);
    else if (effect === "kill") kill(state.started?.process);
    else if (effect === "finish") this.finish(state);
    else await this.#start(state, effect.start);
  }

  async #start(state: State, release: string): Promise<void> {
    const home = this.#home;
    const daemon = await launch(home.release(release), home.path, join(home.path, "daemon.log"));
    try {
      home.write({ ...state, started: { process: daemon.process, release, wasReady: false }, silentSince: null });
    } catch (error) {
      kill(daemon.process);
      throw error;
    }
    daemon.proceed();
    this.#verified.delete(release);
    this.#report(`Started ${release} as pid ${daemon.process.pid}.`);
    const exited = daemon.exit.then((exit) => {
      child.exit = exit;
      this.#report(`Pid ${daemon.process.pid} ${exit.text}.`);
      this.wake();
    });
    const child = { pid: daemon.process.pid, exit: undefined as Observation["startedExit"], exited };
    this.#child = child;
  }

  /** Records a change that has its verdict, and prunes releases. The caller must hold the lock. */
  finish(state: State): State {
    const home = this.#home;
    const { change } = state;
    if (change?.step.name !== "finish") return state;
    if (change.step.scratchHome) clearTrial(change.step.scratchHome);
    const evidence = recordEvidence(home, change, change.step.verdict, state.current);
    const next = home.write({ ...state, change: null, releases: keptReleases(home, state) });
    removeUnlisted(home, next);
    this.#report(evidence);
    return next;
  }
}
