import { existsSync, statfsSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as delay, setImmediate as nextTurn } from "node:timers/promises";
import {
  type IndexedRange,
  type LogHead,
  type LogReader,
  removeTextIndex,
  StoreError,
  TextIndex,
} from "@holdfast/store";
import { indexKey, indexTexts } from "./index-text.js";
import { type Candidates, readHeads, wholeLog } from "./search-logs.js";
import { readTurnTexts, unindexedAfter } from "./turn-texts.js";

/** The index never takes the room that the store needs. */
const MIN_FREE_BYTES = 256 * 1024 * 1024;
/** A part's text is in memory while it is indexed. Each search reads a longer one from the log. */
const MAX_PART_CHARS = 8 * 1024 * 1024;
const COMMIT_CHARS = 512 * 1024;
const COMMIT_PARTS = 1024;
/** Indexing works for this long, and then rests for as long as it worked. */
const SLICE_MS = 20;
/** After a deletion the daemon empties the store's write-ahead log, which any read would hold up. */
const REST_AFTER_DELETION_MS = 2000;

type Part = Parameters<TextIndex["add"]>[0][number];

/** Ends a round of indexing that cannot go on. */
class Interruption extends Error {}

/** Keeps the index in step with the store, on the search thread. An index that fails is removed, and later made anew. */
export class Indexer {
  readonly #reader: LogReader;
  readonly #path: string;
  readonly #daemonId: string;
  readonly #report: (detail: string) => void;
  #index: TextIndex | undefined;
  #sliceStart = 0;
  #restsUntil = 0;

  constructor(reader: LogReader, path: string, daemonId: string, report: (detail: string) => void) {
    this.#reader = reader;
    this.#path = path;
    this.#daemonId = daemonId;
    this.#report = report;
    if (existsSync(path)) this.#open();
  }

  candidates(text: string): Candidates {
    const index = this.#index;
    const found = this.#use(index, (it) => ({ lastRanges: it.lastRanges(), find: it.find(indexKey(text)) }));
    return (session) => {
      const last = found?.lastRanges.get(session.id);
      const ranges = last && this.#use(index, () => found?.find(session.id));
      if (!last || !ranges) return wholeLog(session);
      if (last.through === session.head) return ranges.filter(({ after }) => after <= last.after);
      const rest = { after: unindexedAfter(this.#reader, last), through: session.head };
      return [...ranges.filter(({ after }) => after <= last.after && after < rest.after), rest];
    };
  }

  /** Erases the sessions that the store no longer has. */
  forgetDeleted(): void {
    this.#restsUntil = performance.now() + REST_AFTER_DELETION_MS;
    this.#removeDeleted();
  }

  /** Indexes all but the turns that are running. */
  async catchUp(): Promise<void> {
    this.#removeDeleted();
    if (!this.#index && this.#hasRoom()) this.#open();
    const index = this.#index;
    const lastRanges = this.#use(index, (it) => it.lastRanges());
    if (!lastRanges) return;
    this.#sliceStart = performance.now();
    let parts: Part[] = [];
    let chars = 0;
    const commit = (): void => {
      const ids = new Set(parts.map(({ sessionId }) => sessionId));
      // A session may have been deleted, and erased here, since its text was read.
      const kept = new Set([...ids].filter((id) => this.#reader.find(id)));
      this.#write(index, (it) => it.add(parts.filter(({ sessionId }) => kept.has(sessionId))));
      [parts, chars] = [[], 0];
    };
    const take = (part: Part): void => {
      chars += part.texts.reduce((sum, text) => sum + text.length, 0);
      if (parts.push(part) >= COMMIT_PARTS || chars >= COMMIT_CHARS) commit();
    };
    try {
      for (const session of readHeads(this.#reader)) {
        const last = lastRanges.get(session.id);
        if (session.head > (last?.through ?? 0)) await this.#readParts(session, last, take);
      }
      if (parts.length > 0) commit();
      while (this.#write(index, (it) => it.fill())) await this.#pause();
    } catch (error) {
      if (!(error instanceof Interruption)) throw error;
    }
  }

  close(): void {
    this.#index?.close();
    this.#index = undefined;
  }

  async #readParts(
    { id: sessionId, head }: LogHead,
    last: IndexedRange | undefined,
    take: (part: Part) => void,
  ): Promise<void> {
    const reader = this.#reader;
    let turns: string[][] = [];
    let chars = 0;
    try {
      const started = reader.log.lastOfType(sessionId, head, "turn_started")?.sequence;
      const isRunning = started !== undefined && !reader.log.nextOfType(sessionId, started, "turn_ended");
      const through = isRunning ? started - 1 : head;
      if (through <= (last?.through ?? 0)) return;
      const after = last ? unindexedAfter(reader, last) : 0;
      if (through <= after) return;
      await readTurnTexts(
        reader,
        sessionId,
        { after, through },
        {
          beginTurn() {
            const pieces: string[] = [];
            turns.push(pieces);
            return (piece) => {
              chars += piece.length;
              if (piece && chars <= MAX_PART_CHARS) pieces.push(piece);
            };
          },
          endPart(range) {
            const texts = chars > MAX_PART_CHARS ? [""] : indexTexts(turns.map((pieces) => pieces.join("")).join("\n"));
            [turns, chars] = [[], 0];
            take({ ...range, sessionId, stamp: reader.stampAt(sessionId, range.through) ?? "", texts });
            return undefined;
          },
          pause: () => this.#pause(),
        },
      );
      await this.#pause();
    } catch (error) {
      // The rest of a damaged log stays unindexed, so each search tries it and names it.
      if (!(error instanceof StoreError)) throw error;
    }
  }

  async #pause(): Promise<void> {
    const worked = performance.now() - this.#sliceStart;
    if (worked < SLICE_MS) return;
    await delay(Math.min(worked, 10 * SLICE_MS));
    // Messages that came meanwhile go first.
    await nextTurn();
    while (performance.now() < this.#restsUntil) await delay(this.#restsUntil - performance.now());
    this.#sliceStart = performance.now();
  }

  #open(): void {
    try {
      this.#index = new TextIndex(this.#path);
    } catch (error) {
      this.#discard(error);
    }
    // While no daemon ran, the store may have been restored from a backup, or replaced.
    this.#use(this.#index, (index) => {
      if (index.checkedBy === this.#daemonId) return;
      const stale = [...index.lastRanges().values()].filter((last) => !this.#isInStore(last));
      index.remove(stale.map(({ sessionId }) => sessionId));
      index.checkedBy = this.#daemonId;
    });
  }

  #isInStore({ sessionId, through, stamp }: Omit<Part, "texts">): boolean {
    try {
      return this.#reader.stampAt(sessionId, through) === stamp;
    } catch {
      return false;
    }
  }

  #removeDeleted(): void {
    this.#use(this.#index, (index) => {
      const kept = new Set(this.#reader.sessionIds());
      index.remove([...index.lastRanges().keys()].filter((id) => !kept.has(id)));
    });
  }

  #hasRoom(): boolean {
    const { bavail, bsize } = statfsSync(dirname(this.#path));
    return bavail * bsize >= MIN_FREE_BYTES;
  }

  #write<Result>(index: TextIndex | undefined, work: (index: TextIndex) => Result): Result {
    const done = this.#hasRoom() && this.#use(index, (it) => ({ result: work(it) }));
    if (!done) throw new Interruption();
    return done.result;
  }

  /** Gives nothing if that index fails, or has failed before. */
  #use<Result>(index: TextIndex | undefined, work: (index: TextIndex) => Result): Result | undefined {
    if (!index || index !== this.#index) return undefined;
    try {
      return work(index);
    } catch (error) {
      this.#discard(error);
      return undefined;
    }
  }

  #discard(error: unknown): void {
    if (!(error instanceof StoreError)) throw error;
    this.#report(error.message);
    this.close();
    removeTextIndex(this.#path);
  }
}
