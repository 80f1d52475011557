import { Worker } from "node:worker_threads";
import type { Value } from "./database.js";
import { addonPath } from "./sqlite.js";
import { StoreError } from "./store-error.js";

/** After this long without work the thread ends, which gives back its memory and its descriptors. */
const IDLE_MS = 5000;

// The daemon is bundled into several programs, so the thread's source cannot be a file beside it.
const THREAD_SOURCE = `
const { parentPort, workerData: { addonPath, path, readOnly } } = require("node:worker_threads");
const { DatabaseSync } = require(addonPath);
let sqlite;

parentPort.on("message", (query) => {
  if (!query) {
    sqlite?.close();
    return parentPort.close();
  }
  try {
    if (!sqlite) {
      sqlite = new DatabaseSync(path, { readOnly, timeout: 2000 });
      if (!readOnly) sqlite.exec("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON");
    }
    parentPort.postMessage({ rows: sqlite.prepare(query.sql).all(...query.values) });
  } catch ({ message, errcode }) {
    parentPort.postMessage({ error: { message, errcode } });
  }
});
`;

type Reply = { rows: unknown[] } | { error: { message: string; errcode?: number } };

interface Running {
  worker: Worker;
  waiting: ((reply: Reply) => void)[];
  ended: Promise<unknown>;
}

/** A connection on a thread of its own, for statements that may be slow. They run one at a time, in order. */
export class StoreThread {
  readonly #path: string;
  readonly #readOnly: boolean;
  #running: Running | undefined;
  #ended: Promise<unknown> = Promise.resolve();
  #idleTimer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(path: string, { readOnly = true } = {}) {
    this.#path = path;
    this.#readOnly = readOnly;
  }

  get isOpen(): boolean {
    return this.#running !== undefined;
  }

  get isBusy(): boolean {
    return (this.#running?.waiting.length ?? 0) > 0;
  }

  /** The rows of one statement, which sees every commit made before this call. It rejects with a {@link StoreError}. */
  async all<Row>(sql: string, ...values: Value[]): Promise<Row[]> {
    if (this.#isClosed) throw new StoreError("it has been closed");
    clearTimeout(this.#idleTimer);
    this.#running ??= this.#start();
    const { worker, waiting } = this.#running;
    worker.ref();
    worker.postMessage({ sql, values });
    const reply = await new Promise<Reply>((resolve) => waiting.push(resolve));
    if ("error" in reply) throw new StoreError(Object.assign(new Error(), reply.error));
    return reply.rows as Row[];
  }

  /** Resolves once the statements so far have run and the connection is closed. A later statement opens another. */
  async release(): Promise<void> {
    clearTimeout(this.#idleTimer);
    if (this.#running) {
      // Terminating a thread that is inside the addon can abort the process.
      this.#running.worker.ref();
      this.#running.worker.postMessage(null);
      this.#ended = this.#running.ended;
      this.#running = undefined;
    }
    await this.#ended;
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.release();
  }

  #start(): Running {
    const workerData = { addonPath: addonPath(), path: this.#path, readOnly: this.#readOnly };
    const worker = new Worker(THREAD_SOURCE, { eval: true, env: {}, execArgv: [], workerData });
    const running: Running = { worker, waiting: [], ended: new Promise((resolve) => worker.once("exit", resolve)) };
    worker.on("message", (reply: Reply) => {
      running.waiting.shift()?.(reply);
      if (running.waiting.length > 0 || this.#running !== running) return;
      worker.unref();
      this.#idleTimer = setTimeout(() => void this.release(), IDLE_MS).unref();
    });
    worker.on("error", ({ message }: Error) => {
      if (this.#running === running) this.#running = undefined;
      for (const settle of running.waiting.splice(0)) settle({ error: { message } });
    });
    return running;
  }
}
