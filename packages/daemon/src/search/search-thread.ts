import { createRequire } from "node:module";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { report } from "../report.js";
import type { FromThread, Task, ThreadSettings, ToThread } from "./messages.js";
import type { Found } from "./search-logs.js";

/** One search often follows another. After this long the thread's memory is given back. */
const IDLE_MS = 5000;

/** The daemon's end of the search thread, which runs only while it has work. */
export class SearchThread {
  readonly #settings: ThreadSettings;
  readonly #pending = new Map<number, { task: Task; resolve(found?: Found): void; reject(error: unknown): void }>();
  #worker: Worker | undefined;
  /** Two threads must never have the index open at once. */
  #exited: Promise<unknown> = Promise.resolve();
  #idleTimer: NodeJS.Timeout | undefined;
  #resume: (() => void) | undefined;
  #lastId = 0;
  #isClosed = false;

  constructor(settings: ThreadSettings) {
    this.#settings = settings;
  }

  get isRunning(): boolean {
    return this.#worker !== undefined;
  }

  /** It rejects if the thread fails, once that has ended. After `close` it never settles, as if the daemon had been killed. */
  async run(task: Task): Promise<Found | undefined> {
    for (let awaited: unknown; !this.#worker && awaited !== this.#exited; await awaited) awaited = this.#exited;
    return new Promise((resolve, reject) => {
      if (this.#isClosed) return;
      clearTimeout(this.#idleTimer);
      this.#worker ??= this.#start();
      this.#pending.set(++this.#lastId, { task, resolve, reject });
      this.#worker.postMessage({ id: this.#lastId, task } satisfies ToThread);
    });
  }

  /** Ends the thread for as long as `work` takes. Its tasks then begin again. */
  suspendedFor<Result>(work: () => Promise<Result>): Promise<Result> {
    const interrupted = [...this.#pending.values()];
    this.#pending.clear();
    this.#retire();
    const result = this.#exited.then(work);
    this.#exited = Promise.allSettled([result]);
    for (const { task, resolve, reject } of interrupted) this.run(task).then(resolve, reject);
    return result;
  }

  /** Keeps the thread from reading for as long as `work` takes. Its tasks then go on. One call runs at a time. */
  async pausedFor<Result>(work: () => Promise<Result>): Promise<Result> {
    const gate = new Int32Array(new SharedArrayBuffer(4));
    this.#resume = () => {
      Atomics.store(gate, 0, 1);
      Atomics.notify(gate, 0);
    };
    try {
      // A thread that has failed reads nothing either.
      await this.run({ type: "pause", gate }).catch(() => {});
      return await work();
    } finally {
      this.#resume();
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#pending.clear();
    this.#retire();
    await this.#exited;
  }

  #start(): Worker {
    const manifest = createRequire(import.meta.url).resolve("@holdfast/daemon/package.json");
    const worker = new Worker(join(manifest, "../dist/search-thread.js"), {
      workerData: this.#settings,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
    });
    let failure: unknown;
    worker.on("message", (message: FromThread) => this.#take(message));
    worker.on("error", (error) => {
      failure = error;
    });
    this.#exited = new Promise<void>((resolve) => {
      worker.on("exit", () => {
        this.#worker = undefined;
        for (const { reject } of this.#pending.values()) reject(failure);
        this.#pending.clear();
        resolve();
      });
    });
    return worker;
  }

  #take(message: FromThread): void {
    if ("indexFailure" in message) {
      report("Removed the search index, which will be made anew", message.indexFailure);
      return;
    }
    this.#pending.get(message.id)?.resolve(message.found);
    if (!this.#pending.delete(message.id)) return;
    if (this.#pending.size === 0) this.#idleTimer = setTimeout(() => this.#retire(), IDLE_MS).unref();
  }

  /** The thread ends itself, as ending it from outside during a call of the driver can abort the process. */
  #retire(): void {
    clearTimeout(this.#idleTimer);
    this.#resume?.();
    this.#worker?.postMessage("exit" satisfies ToThread);
    this.#worker = undefined;
  }
}
