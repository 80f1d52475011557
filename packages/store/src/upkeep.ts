import { statfsSync, statSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { Checkpointer } from "./checkpointer.js";
import { removeCopies, replaceWithCopy, writeCopy } from "./conversion.js";
import type { Database } from "./database.js";
import { findDamage } from "./integrity.js";
import type { StoreThread } from "./store-thread.js";

const INCREMENTAL = 2;
const VACUUM_SLICE_MS = 5;
const VACUUM_STEP_PAGES = 16;
const VACUUM_SLICE_STEPS = 8;
/** What a conversion leaves free beside its copy. */
const SPARE_BYTES = 32 * 2 ** 20;
const POLL_MS = 50;

/** How an attempt to convert a store ended. It is `busy` if the store was written or was open elsewhere. */
export type Conversion = "done" | "no_room" | "busy";

/** Runs `swap` while the caller has no other connection to the store. */
export type Alone = (swap: () => Promise<Conversion>) => Promise<Conversion>;

/** The care of the store's file. Nothing here holds the caller's thread for long. */
export class Upkeep {
  readonly #database: Database;
  readonly #path: string;
  readonly #reader: StoreThread;
  readonly #checkpointer: Checkpointer;
  readonly #stopping = new AbortController();
  #check: Promise<string[]> | undefined;

  constructor(database: Database, path: string, reader: StoreThread) {
    this.#database = database;
    this.#path = path;
    this.#reader = reader;
    this.#checkpointer = new Checkpointer(database, path);
  }

  /** False for a store that 0.2.0 made, until it is converted. */
  get canShrink(): boolean {
    return this.#database.pragma("auto_vacuum") === INCREMENTAL;
  }

  get isCheckpointDue(): boolean {
    return this.#checkpointer.isDue;
  }

  /** The size of the pages that hold nothing. */
  freeBytes(): number {
    return this.#database.pragma("freelist_count") * this.#database.pragma("page_size");
  }

  /** The size of the pages that hold something. */
  usedBytes(): number {
    return this.#database.pragma("page_count") * this.#database.pragma("page_size") - this.freeBytes();
  }

  /** The size of the store's files. */
  fileBytes(): number {
    return ["", "-wal"].reduce(
      (sum, end) => sum + (statSync(this.#path + end, { throwIfNoEntry: false })?.size ?? 0),
      0,
    );
  }

  /** What the store's disk has left. */
  availableBytes(): number {
    const { bavail, bsize } = statfsSync(this.#path);
    return bavail * bsize;
  }

  /** Differs after each commit that changed a row, by any connection. */
  version(): string {
    const [own] = this.#database.all<{ changes: number }>("SELECT total_changes() AS changes");
    return `${own?.changes}.${this.#database.pragma("data_version")}`;
  }

  afterCommit(): void {
    this.#checkpointer.afterCommit();
  }

  /** Reads the whole file, and says what is wrong with it. It rejects if it cannot tell. */
  findDamage(): Promise<string[]> {
    this.#check ??= findDamage(this.#path, this.#stopping.signal).finally(() => {
      this.#check = undefined;
    });
    return this.#check;
  }

  /** Cuts some free pages off the store's end, inside a commit. The file shrinks at the next checkpoint. */
  shrinkSlice(): void {
    const deadline = performance.now() + VACUUM_SLICE_MS;
    for (let step = 0; step < VACUUM_SLICE_STEPS; step++) {
      this.#database.exec(`PRAGMA incremental_vacuum(${VACUUM_STEP_PAGES})`);
      if (performance.now() >= deadline) return;
    }
  }

  /** Empties the write-ahead log. It outwaits this store's own reads, and gives false if another program's is in the way. */
  async emptyLog(): Promise<boolean> {
    const { signal } = this.#stopping;
    for (let failures = 0; failures < 2; await delay(POLL_MS, undefined, { signal })) {
      const wasReading = this.#isReading;
      if (await this.#checkpointer.run({ empties: true })) return true;
      failures = wasReading || this.#isReading ? 0 : failures + 1;
    }
    return false;
  }

  /** Tries once to make the store one that can shrink. It gives up as soon as anything is committed. */
  async convert(name: string, alone: Alone): Promise<Conversion> {
    if (this.availableBytes() < this.usedBytes() * 1.05 + SPARE_BYTES) return "no_room";
    if (!(await this.emptyLog())) return "busy";
    const version = this.version();
    const outdated = new AbortController();
    const giveUp = (): void => outdated.abort();
    const watch = setInterval(() => this.#isAt(version) || giveUp(), POLL_MS);
    this.#stopping.signal.addEventListener("abort", giveUp);
    try {
      const copyPath = await writeCopy(this.#path, name, outdated.signal);
      return await alone(async () => {
        const threads = [this.#reader, this.#checkpointer.thread];
        await Promise.all(threads.map((thread) => thread.release()));
        if (!this.#isAt(version) || this.#check || threads.some((thread) => thread.isOpen)) return "busy";
        return (await replaceWithCopy(this.#database, this.#path, copyPath)) ? "done" : "busy";
      });
    } catch (error) {
      if (outdated.signal.aborted) return "busy";
      throw error;
    } finally {
      clearInterval(watch);
      this.#stopping.signal.removeEventListener("abort", giveUp);
      await this.removeCopies();
    }
  }

  /** Deletes what a conversion that was cut short has left. */
  removeCopies(): Promise<void> {
    return removeCopies(this.#path);
  }

  /** Ends all that works beside the caller's thread, so that the store's own connection is the last to close. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.all([this.#reader.close(), this.#checkpointer.stop()]);
  }

  get #isReading(): boolean {
    return this.#check !== undefined || this.#reader.isBusy;
  }

  #isAt(version: string): boolean {
    try {
      return !this.#stopping.signal.aborted && this.version() === version;
    } catch {
      return false;
    }
  }
}
