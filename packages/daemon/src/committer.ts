import { type Store, StoreError } from "@holdfast/store";

/** Work that can wait is committed no sooner than this after the last commit, so that many streams share one sync. */
const GATHER_MS = 5;

interface Job {
  work(): unknown;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/**
 * The store's only writer. Work that arrives together shares one synced commit, and nothing that it decided is acted on
 * before that. A commit runs without a break, so all other code sees only what is on disk.
 */
export class Committer {
  readonly #store: Store;
  readonly #onFailure: (error: StoreError) => void;
  readonly #afterCommit = new Set<() => void>();
  #queue: Job[] = [];
  #isDue = false;
  #gathering: NodeJS.Timeout | undefined;
  #committedAtMs = Number.NEGATIVE_INFINITY;
  #state: "open" | "closed" | StoreError = "open";

  /** After `onFailure`, memory is ahead of the disk: the daemon must end, and the next one goes on from the disk. */
  constructor(store: Store, onFailure: (error: StoreError) => void) {
    this.#store = store;
    this.#onFailure = onFailure;
  }

  /**
   * Runs `work` in the next commit, in order. Work that throws anything but a `StoreError` must have written nothing.
   * Once the committer is closed the promise never settles, just as if the daemon had been killed.
   */
  submit<Result>(work: () => Result, canWait = false): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#state instanceof StoreError) return reject(new StoreError(this.#state));
      this.#queue.push({ work, resolve, reject });
      this.#schedule(canWait);
    });
  }

  #schedule(canWait: boolean): void {
    if (this.#isDue || (canWait && this.#gathering)) return;
    const waitMs = canWait ? Math.round(this.#committedAtMs + GATHER_MS - performance.now()) : 0;
    if (waitMs > 0) this.#gathering = setTimeout(() => this.flush(), waitMs);
    else {
      this.#isDue = true;
      setImmediate(() => this.flush());
    }
  }

  /** Calls `action` once, when the commit that is being made is on disk. */
  afterCommit(action: () => void): void {
    this.#afterCommit.add(action);
  }

  flush(): void {
    clearTimeout(this.#gathering);
    this.#gathering = undefined;
    this.#isDue = false;
    const jobs = this.#queue;
    if (jobs.length === 0 || this.#state !== "open") return;
    this.#queue = [];
    const settlements: (() => void)[] = [];
    try {
      this.#store.transaction(() => {
        for (const job of jobs) settlements.push(attempt(job));
      });
    } catch (error) {
      for (const job of jobs) job.reject(error);
      this.fail(error);
      return;
    }
    this.#committedAtMs = performance.now();
    const actions = [...this.#afterCommit];
    this.#afterCommit.clear();
    for (const settle of settlements) settle();
    try {
      for (const action of actions) action();
    } catch (error) {
      this.fail(error);
    }
  }

  /** Refuses all work from now on. Anything but a store's failure is a bug, and is thrown on. */
  fail(error: unknown): void {
    if (!(error instanceof StoreError)) throw error;
    if (this.#state !== "open") return;
    this.#state = error;
    for (const job of this.#queue.splice(0)) job.reject(new StoreError(error));
    this.#onFailure(error);
  }

  close(): void {
    this.flush();
    if (this.#state === "open") this.#state = "closed";
  }
}

function attempt(job: Job): () => void {
  try {
    const value = job.work();
    return () => job.resolve(value);
  } catch (error) {
    if (error instanceof StoreError) throw error;
    return () => job.reject(error);
  }
}
