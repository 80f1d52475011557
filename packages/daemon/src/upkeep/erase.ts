import { setImmediate as nextTurn } from "node:timers/promises";
import type { Alone, Conversion, Store } from "@holdfast/store";
import type { Home } from "../home.js";
import { describe, report } from "../report.js";
import type { Searcher } from "../search/searcher.js";
import { mintId } from "../sessions/ids.js";
import { fillReserve } from "./reserve.js";

const RETRY_MS = 1000;
/** A store from 0.2.0 is converted once nothing has been committed for this long. */
const QUIET_MS = 60_000;
/** SQLite searches its list of free pages for each one that it cuts off, so the list is kept short. */
const MAX_FREE_BYTES = 8 * 2 ** 20;
/** With less left on the disk, the write-ahead log is emptied after each slice. */
const LOW_DISK_BYTES = 32 * 2 ** 20;
const JOURNAL_SLICE_ROWS = 128;
const SESSIONS_SLICE_MS = 2;

/** Another program's read keeps the write-ahead log from being emptied, so further slices would only fill the disk. */
class HeldUp extends Error {}

/**
 * Deletes the rows of removed sessions and gives their space back, in slices between which other work goes on. A slice
 * is a commit of its own. Nothing in memory depends on it, so one that fails does not end the daemon.
 */
export class Eraser {
  readonly #home: Home;
  readonly #store: Store;
  readonly #searcher: Searcher;
  readonly #hasTurns: () => boolean;
  #last: Promise<unknown> = Promise.resolve();
  #retry: NodeJS.Timeout | undefined;
  #quietWatch: NodeJS.Timeout | undefined;
  #isStopped = false;

  constructor(home: Home, store: Store, searcher: Searcher, hasTurns: () => boolean) {
    this.#home = home;
    this.#store = store;
    this.#searcher = searcher;
    this.#hasTurns = hasTurns;
  }

  /** Goes on with what an earlier daemon left. */
  resume(): void {
    if (this.#isStopped) return;
    const { upkeep, removals } = this.#store;
    this.#inBackground(async () => {
      await upkeep.removeCopies();
      if (!upkeep.canShrink) this.#convertWhenQuiet();
      if (removals.pending().length > 0) await this.#erase([]);
    });
  }

  /** Resolves when no file holds a removed session's text, or when only another program's read keeps it there. */
  erase(sessionIds: readonly string[]): Promise<void> {
    return this.#inTurn(() => this.#erase(sessionIds));
  }

  /** Deletes the journal's entries from before `time`. */
  trimJournal(time: string): Promise<void> {
    const { journal } = this.#store;
    return this.#inTurn(async () => {
      try {
        for (let after: string | undefined = ""; after !== undefined; ) {
          const keys: string[] = await journal.keysBefore(time, after, JOURNAL_SLICE_ROWS);
          if (keys.length > 0) await this.#slice(() => journal.forget(keys));
          after = keys[JOURNAL_SLICE_ROWS - 1];
        }
      } catch (error) {
        // The next prune takes the rest.
        if (!(error instanceof HeldUp) && !this.#isStopped) report("Could not trim the journal", error);
      }
    });
  }

  /** Makes a store from 0.2.0 one that can shrink, if that can be done now. */
  convert(): Promise<Conversion> {
    return this.#inTurn(async () => {
      if (this.#store.upkeep.canShrink) return "done";
      if (this.#hasTurns()) return "busy";
      const alone: Alone = (swap) => this.#searcher.suspendedFor(swap);
      return this.#store.upkeep.convert(mintId(), alone).catch((error: unknown) => {
        if (!this.#isStopped) report("Could not convert the store", error);
        return "busy";
      });
    });
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#retry);
    clearInterval(this.#quietWatch);
  }

  /** Once the daemon stops, the promise never settles, just as if it had been killed. */
  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#last
      .then(() => (this.#isStopped ? new Promise<never>(() => {}) : work()))
      .finally(() => this.#isStopped && new Promise(() => {}));
    this.#last = result.catch(() => {});
    return result;
  }

  #inBackground(work: () => Promise<void>): void {
    this.#inTurn(work).catch((error: unknown) => report("Could not tidy the store", error));
  }

  async #erase(awaited: readonly string[]): Promise<void> {
    const { removals } = this.#store;
    clearTimeout(this.#retry);
    if (awaited.length > 0 || removals.pending().length > 0) await this.#searcher.forgetDeleted();
    try {
      const failures = await this.#deleteRows();
      await this.#shrinkTo(0);
      // The write-ahead log still holds the text of deleted rows.
      if (!(await this.#emptyLog())) throw new HeldUp();
      await fillReserve(this.#home);
      const failed = awaited.find((id) => failures.has(id));
      if (failed) throw failures.get(failed);
    } catch (error) {
      if (!(error instanceof HeldUp)) throw new Error(`Could not erase a removed session: ${describe(error)}`);
      this.#retry = setTimeout(() => this.#inBackground(() => this.#erase([])), RETRY_MS).unref();
    }
  }

  /** A session whose rows cannot be deleted, as on a damaged page, does not keep the others'. */
  async #deleteRows(): Promise<Map<string, unknown>> {
    const { removals } = this.#store;
    const failures = new Map<string, unknown>();
    const pending = removals.pending();
    for (let next = 0; next < pending.length; ) {
      const first = next;
      try {
        await this.#slice(() => {
          const deadline = performance.now() + SESSIONS_SLICE_MS;
          while (removals.deleteSlice(pending[next] as string) && ++next < pending.length) {
            if (performance.now() >= deadline) break;
          }
        });
      } catch (error) {
        if (error instanceof HeldUp || this.#isStopped) throw error;
        report("Could not delete a removed session's rows", error);
        // The slice was rolled back, so the sessions before the one that failed are taken up again.
        const [failed] = pending.splice(Math.min(next, pending.length - 1), 1);
        failures.set(failed as string, error);
        next = first;
      }
      await this.#shrinkTo(MAX_FREE_BYTES);
    }
    return failures;
  }

  async #shrinkTo(freeBytes: number): Promise<void> {
    const { upkeep } = this.#store;
    while (upkeep.canShrink && upkeep.freeBytes() > freeBytes) await this.#slice(() => upkeep.shrinkSlice());
  }

  async #slice(work: () => void): Promise<void> {
    const { upkeep } = this.#store;
    await nextTurn();
    const needsRoom = upkeep.isCheckpointDue || upkeep.availableBytes() < LOW_DISK_BYTES;
    if (needsRoom && !(await this.#emptyLog())) throw new HeldUp();
    if (this.#isStopped) throw new Error("The daemon is stopping.");
    this.#store.transaction(work);
  }

  /** Gives false only if another program's read is in the way. */
  #emptyLog(): Promise<boolean> {
    return this.#searcher.betweenReads(() => this.#store.upkeep.emptyLog());
  }

  #convertWhenQuiet(): void {
    const { upkeep } = this.#store;
    let lastVersion = upkeep.version();
    const look = async (): Promise<void> => {
      if (upkeep.canShrink) return clearInterval(this.#quietWatch);
      const version = upkeep.version();
      if (version === lastVersion) void this.convert().catch(() => {});
      lastVersion = version;
    };
    this.#quietWatch = setInterval(() => this.#inBackground(look), QUIET_MS).unref();
  }
}
