import { setTimeout as delay } from "node:timers/promises";
import { isRunning, type ProcessIdentity } from "@holdfast/holder";
import { type Leftovers, StoreError } from "@holdfast/store";
import type { Input } from "../decisions/decide.js";
import { report } from "../report.js";
import { STOP_GRACE_MS } from "./holder-driver.js";
import type { Session } from "./session.js";
import { listSessionProcesses } from "./session-processes.js";

/** How long a process that outlives SIGKILL, such as another user's, may hold up the session's end. */
const KILL_TIMEOUT_MS = 2000;
const POLL_MS = { first: 10, last: 200 };

/**
 * Carries out a session's stored intent to end the descendants that its agents leave. It acts on the committed state,
 * so the next daemon finishes what this one began.
 */
export class LeftoverDriver {
  readonly #session: Session;
  #isBusy = false;
  #isDisposed = false;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Takes the next step that the last commit allows. */
  act(): void {
    const { record, incarnation } = this.#session.model;
    const { leftovers } = record;
    if (!leftovers || this.#isBusy || this.#isDisposed) return;
    const agentRemains = incarnation?.id === leftovers.incarnation;
    if (agentRemains && leftovers.isListed) return;
    this.#isBusy = true;
    void this.#step(leftovers, agentRemains);
  }

  /** Signals nothing more: the next daemon may start an agent with the same mark. */
  dispose(): void {
    this.#isDisposed = true;
  }

  async #step(leftovers: Leftovers, agentRemains: boolean): Promise<void> {
    const { id, services } = this.#session;
    const { incarnation } = leftovers;
    let found: ProcessIdentity[] = [];
    try {
      // Some descendants can be proved only while their parents live, so they are listed before anything ends.
      if (agentRemains) found = (await listSessionProcesses(services.home.id, this.#session.model)).map(identityOf);
      // A copy of a home has the original's intent, and its processes too.
      else if (leftovers.homeId === services.home.id) await this.#endAll(leftovers.proved);
    } catch (error) {
      report(`Session ${id} may have left processes running`, error);
    }
    const result: Input = agentRemains
      ? { type: "leftovers_listed", incarnation, found }
      : { type: "leftovers_gone", incarnation };
    if (this.#isDisposed) return;
    await services.committer
      .submit(() => {
        this.#isBusy = false;
        if (!this.#session.isRemoved) this.#session.apply(result);
      })
      // A store's failure ends the daemon, which reports it.
      .catch((error: unknown) => error instanceof StoreError || report(`Session ${id} lost track of its end`, error));
  }

  /** SIGTERM once for each, then SIGKILL. Each round lists them anew, as they may start others meanwhile. */
  async #endAll(listed: readonly ProcessIdentity[]): Promise<void> {
    const session = { record: this.#session.model.record, incarnation: null };
    const signalled = new Map<string, ProcessIdentity>();
    let killAt: number | undefined;
    let wasEmpty = true;
    let wasKilled = false;
    for (let pollMs = POLL_MS.first; ; pollMs = Math.min(pollMs * 2, POLL_MS.last)) {
      const proved = [...listed, ...signalled.values()];
      const left = (await listSessionProcesses(this.#session.services.home.id, session, proved)).map(identityOf);
      // A listing is not atomic: it can miss both a process that forks and exits meanwhile, and its child.
      if (this.#isDisposed || (left.length === 0 && wasEmpty)) return;
      wasEmpty = left.length === 0;
      killAt ??= performance.now() + STOP_GRACE_MS;
      const overdueMs = performance.now() - killAt;
      if (wasKilled && !wasEmpty && overdueMs >= KILL_TIMEOUT_MS)
        throw new Error(`These could not be ended: ${left.map(({ pid }) => pid).join(", ")}.`);
      wasKilled = overdueMs >= 0;
      for (const each of left) {
        const key = `${each.pid} ${each.startTime}`;
        if (wasKilled || !signalled.has(key)) signal(each, wasKilled ? "SIGKILL" : "SIGTERM");
        signalled.set(key, each);
      }
      await delay(pollMs);
    }
  }
}

function identityOf({ identity }: { identity: ProcessIdentity }): ProcessIdentity {
  return identity;
}

function signal(identity: ProcessIdentity, name: NodeJS.Signals): void {
  try {
    // Elsewhere a second look would make the daemon wait for `ps`, whose listing is a moment old.
    if (process.platform !== "linux" || isRunning(identity)) process.kill(identity.pid, name);
  } catch {
    // It has ended, or is another user's. The next listing shows which.
  }
}
