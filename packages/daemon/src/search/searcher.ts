import { randomUUID } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { SearchResult } from "@holdfast/protocol";
import { openLogReader, removeTextIndex, type Store } from "@holdfast/store";
import type { Home } from "../home.js";
import { report } from "../report.js";
import { type Found, type SearchQuery, searchLogs, wholeLog } from "./search-logs.js";
import { SearchThread } from "./search-thread.js";

const INDEX_FILE = "search.sqlite";
/** A smaller store is read through in about the time that a thread takes to start. */
const MIN_INDEXED_BYTES = 8 * 1024 * 1024;
const CATCH_UP_MS = 30_000;

/** A home's search. A large home has an index, which only says which turns to read. */
export class Searcher {
  readonly #storePath: string;
  readonly #indexPath: string;
  readonly #thread: SearchThread;
  #timer: NodeJS.Timeout | undefined;
  #isCatchingUp = false;
  /** When the store had last been written, as the latest round of indexing began. */
  #indexedAt: number | undefined;

  constructor({ path, storePath }: Home) {
    this.#storePath = storePath;
    this.#indexPath = join(path, INDEX_FILE);
    this.#thread = new SearchThread({ storePath, indexPath: this.#indexPath, daemonId: randomUUID() });
  }

  /** Begins to index in the background. */
  start({ epoch, olderReleaseEpoch }: Store): void {
    // That release deletes sessions, and knows nothing of the index.
    if (olderReleaseEpoch === epoch - 1) void this.forgetDeleted();
    this.#timer = setInterval(() => void this.#catchUp(), CATCH_UP_MS).unref();
  }

  async search(query: SearchQuery): Promise<SearchResult> {
    const { damaged, ...result } = await this.#find(query);
    for (const { id, detail } of damaged) report(`A search could not read all of session ${id}`, detail);
    const skipped = damaged.map(({ id, name }) => ({ activeSessionId: id, name }));
    return { ...result, ...(skipped.length > 0 && { skipped }) };
  }

  async #find(query: SearchQuery): Promise<Found> {
    if (this.#storeFiles().bytes >= MIN_INDEXED_BYTES) {
      const found = await this.#thread.run({ type: "search", query }).catch((error) => this.#dropIndex(error));
      if (found) {
        void this.#catchUp();
        return found;
      }
    }
    const reader = openLogReader(this.#storePath);
    try {
      return await searchLogs(reader, query, wholeLog);
    } finally {
      reader.close();
    }
  }

  /** Resolves once the index holds nothing of the sessions whose deletion is committed. It never rejects. */
  async forgetDeleted(): Promise<void> {
    if (!this.#thread.isRunning && !existsSync(this.#indexPath)) return;
    await this.#thread.run({ type: "forget_deleted" }).catch((error) => this.#dropIndex(error));
  }

  /** Runs `work` while the thread does not have the store open. */
  suspendedFor<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#thread.suspendedFor(work);
  }

  /** Makes an attempt that any read of the store can foil. If it fails, it is made again while the thread stands still. */
  async betweenReads(attempt: () => Promise<boolean>): Promise<boolean> {
    return (await attempt()) || (this.#thread.isRunning && this.#thread.pausedFor(attempt));
  }

  /** Resolves once the thread has let go of the store. */
  stop(): Promise<void> {
    clearInterval(this.#timer);
    return this.#thread.close();
  }

  async #catchUp(): Promise<void> {
    if (this.#isCatchingUp) return;
    this.#isCatchingUp = true;
    try {
      const { bytes, writtenAt } = this.#storeFiles();
      const hasIndex = existsSync(this.#indexPath);
      if (hasIndex ? writtenAt === this.#indexedAt : bytes < MIN_INDEXED_BYTES) return;
      // An index that could not be made, as on a full disk, is not tried again while the home is idle.
      if (writtenAt === this.#indexedAt && !this.#thread.isRunning) return;
      this.#indexedAt = writtenAt;
      await this.#thread.run({ type: "catch_up" });
    } catch (error) {
      this.#dropIndex(error);
    } finally {
      this.#isCatchingUp = false;
    }
  }

  #storeFiles(): { bytes: number; writtenAt: number } {
    const [main, log] = ["", "-wal"].map((end) => statSync(this.#storePath + end, { throwIfNoEntry: false }));
    return {
      bytes: Math.max(main?.size ?? 0, log?.size ?? 0),
      writtenAt: Math.max(main?.mtimeMs ?? 0, log?.mtimeMs ?? 0),
    };
  }

  /** Without its thread, nothing could erase text from the index. */
  #dropIndex(error: unknown): undefined {
    report("The search thread failed", error);
    try {
      removeTextIndex(this.#indexPath);
    } catch (cause) {
      report("Could not remove the search index", cause);
    }
  }
}
