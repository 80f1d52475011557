import { statSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database } from "./database.js";
import { StoreThread } from "./store-thread.js";

/** As SQLite's own automatic checkpoint. */
const CHECKPOINT_FRAMES = 1000;
/** So few are copied on the writer's thread. Only there can a checkpoint catch up with commits that never pause. */
const TAIL_FRAMES = 256;
const MAX_ROUNDS = 8;
const RETRY_MS = 250;
/** Truncating a file takes time for each block, so a log that grew behind a long reader shrinks by this much at once. */
const SHRINK_BYTES = 16 * 2 ** 20;

interface Progress {
  busy: number;
  log: number;
  checkpointed: number;
}

/** Moves the write-ahead log into the main file, on a thread of its own. */
export class Checkpointer {
  readonly thread: StoreThread;
  readonly #database: Database;
  readonly #logPath: string;
  #last: Promise<unknown> = Promise.resolve();
  #pending = 0;
  #notBefore = 0;
  #isStopped = false;

  constructor(database: Database, path: string) {
    this.#database = database;
    this.#logPath = `${path}-wal`;
    this.thread = new StoreThread(path, { readOnly: false });
  }

  /** Whether the log is long enough for a checkpoint. */
  get isDue(): boolean {
    return this.#progress().log >= CHECKPOINT_FRAMES;
  }

  afterCommit(): void {
    if (this.#pending > 0 || performance.now() < this.#notBefore || !this.isDue) return;
    // A commit is safe in the log, so a checkpoint that fails loses nothing.
    void this.run({ empties: false })
      .catch(() => false)
      .then((isDone) => {
        if (!isDone) this.#notBefore = performance.now() + RETRY_MS;
      });
  }

  /** Gives false if a reader is in the way. With `empties`, the log's file is left with no content. */
  run({ empties }: { empties: boolean }): Promise<boolean> {
    this.#pending++;
    const result = this.#last.then(() => this.#checkpoint(empties)).finally(() => this.#pending--);
    this.#last = result.catch(() => {});
    return result;
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.thread.close();
  }

  async #checkpoint(empties: boolean): Promise<boolean> {
    for (;;) {
      if (!(await this.#catchUp()) || this.#isStopped) return false;
      if (!this.#copyTail()) return false;
      const size = this.#logSize();
      if (size <= 2 * SHRINK_BYTES) return !empties || this.#database.checkpoint({ waits: false });
      this.#restartLog(size - SHRINK_BYTES);
      if (this.#logSize() >= size) return false;
      await nextTurn();
    }
  }

  async #catchUp(): Promise<boolean> {
    for (let round = 0; round < MAX_ROUNDS && !this.#isStopped; round++) {
      const { log, checkpointed } = this.#progress();
      if (log - checkpointed <= TAIL_FRAMES) return true;
      const [copied] = await this.thread.all<Progress>("PRAGMA wal_checkpoint(PASSIVE)").catch(() =>
        // No thread starts without descriptors, or once the driver's files are deleted, and the log must not grow for ever.
        this.#isStopped ? [] : this.#database.all<Progress>("PRAGMA wal_checkpoint(PASSIVE)"),
      );
      if (!copied || copied.busy || copied.checkpointed < copied.log) return false;
    }
    // Commits come as fast as they are copied, so one round's worth is left.
    return true;
  }

  #copyTail(): boolean {
    const [copied] = this.#database.all<Progress>("PRAGMA wal_checkpoint(PASSIVE)");
    return copied?.busy === 0 && copied.checkpointed === copied.log;
  }

  /** The first write after a whole checkpoint starts the log again, and cuts its file to the limit. */
  #restartLog(maxBytes: number): void {
    this.#database.exec(`PRAGMA journal_size_limit = ${maxBytes}`);
    try {
      this.#database.exec("PRAGMA user_version = 0");
    } finally {
      this.#database.exec("PRAGMA journal_size_limit = -1");
    }
  }

  #progress(): Progress {
    return this.#database.all<Progress>("PRAGMA wal_checkpoint(NOOP)")[0] as Progress;
  }

  #logSize(): number {
    return statSync(this.#logPath, { throwIfNoEntry: false })?.size ?? 0;
  }
}
