import { type BackgroundTask, DEFAULT_PARK_AFTER_MS } from "@holdfast/protocol";
import { agentTurnOf, quietTimeMs } from "../decisions/agent-turn.js";
import { workOf } from "../decisions/background-tasks.js";
import type { Input } from "../decisions/decide.js";
import { type Model, runningPrompt } from "../decisions/draft.js";
import { mayParkItself } from "../decisions/parking.js";
import { report } from "../report.js";
import type { Session } from "./session.js";
import { listTurnProcesses } from "./turn-processes.js";

/** A look that found processes serves a list of sessions for this long. */
const LISTING_AGE_MS = 2000;

/**
 * Watches the work that no prompt's response ends: it times the agent's own turn, looks for the processes that turns
 * left, and parks the session when there is none. It looks only when asked, so a session at rest costs nothing.
 */
export class WorkWatcher {
  readonly #session: Session;
  #parkTimer: NodeJS.Timeout | undefined;
  #quiet: { key: string; timer: NodeJS.Timeout } | undefined;
  #seen: { model: Model; atMs: number; tasks: BackgroundTask[] } | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  /** What the agent has told of, and the processes of the last look. */
  get tasks(): BackgroundTask[] {
    const { model } = this.#session;
    const isCurrent =
      model.record.phase.state === "live" && this.#seen?.model.incarnation?.id === model.incarnation?.id;
    return [
      ...workOf(model).tasks.map(({ kind, title, since }) => ({ kind, title, since })),
      ...((isCurrent && this.#seen?.tasks) || []),
    ];
  }

  /** Brings `tasks` up to date, unless `mayBeStale` and the last look is recent. Gives false if it could not. */
  async look(mayBeStale = false): Promise<boolean> {
    const { model, services, id } = this.#session;
    const seen = this.#seen;
    if (model.record.phase.state !== "live" || workOf(model).baseline === null) return true;
    // While a turn runs, a new process is that turn's, so only those that were known are looked for.
    const isInTurn = runningPrompt(model) !== undefined || agentTurnOf(model) !== undefined;
    if (isInTurn && !seen?.tasks.length) return true;
    if (mayBeStale && seen && (isInTurn || seen.model === model)) {
      if (seen.tasks.length === 0 || performance.now() - seen.atMs < LISTING_AGE_MS) return true;
    }
    try {
      const found = await listTurnProcesses(services.home.id, model);
      const tasks = isInTurn ? found.filter(({ pid }) => seen?.tasks.some((task) => task.pid === pid)) : found;
      this.#seen = { model, atMs: performance.now(), tasks };
      return true;
    } catch (error) {
      report(`Session ${id} could not list its processes`, error);
      return false;
    }
  }

  /** Follows each commit. */
  follow(): void {
    this.#timeQuiet();
    this.#timeParking(false);
  }

  /** Each daemon gives the quiet time anew, once it has all that the agent wrote meanwhile. */
  #timeQuiet(): void {
    const keyOf = (model: Model): string | undefined => {
      const turn = model.linked && quietTimeMs(model) !== undefined ? agentTurnOf(model) : undefined;
      return turn && `${turn.startedAt} ${turn.activity}`;
    };
    const key = keyOf(this.#session.model);
    if (key === this.#quiet?.key) return;
    clearTimeout(this.#quiet?.timer);
    this.#quiet = undefined;
    if (key === undefined) return;
    // After a busy spell timers run before reads, so look at the socket once more before calling it quiet.
    const end = (): unknown => setImmediate(() => this.#applyIf((model) => keyOf(model) === key, { type: "quiet" }));
    this.#quiet = { key, timer: setTimeout(end, quietTimeMs(this.#session.model)).unref() };
  }

  /** Any commit begins the time anew. So does a process's end, as the agent may be about to act on it. */
  #timeParking(wasWorking: boolean): void {
    const { model } = this.#session;
    const afterMs = model.record.parkAfterMs ?? DEFAULT_PARK_AFTER_MS;
    clearTimeout(this.#parkTimer);
    if (afterMs === 0 || !model.linked || !mayParkItself(model)) return;
    const parkIfIdle = async (): Promise<void> => {
      const isWorking = !(await this.look()) || this.tasks.length > 0;
      if (this.#session.model !== model) return;
      if (isWorking || wasWorking) this.#timeParking(isWorking);
      else this.#applyIf((current) => current === model, { type: "park" });
    };
    this.#parkTimer = setTimeout(parkIfIdle, wasWorking ? Math.max(afterMs, LISTING_AGE_MS) : afterMs).unref();
  }

  #applyIf(holds: (model: Model) => boolean, input: Input): void {
    const session = this.#session;
    // Only the store can fail here, and that ends the daemon.
    session.services.committer.submit(() => holds(session.model) && session.apply(input)).catch(() => {});
  }
}
