import {
  type LogSource,
  type TranscriptCursor,
  type TranscriptItem,
  type TranscriptOptions,
  TranscriptReader,
} from "@holdfast/transcript";
import { toPylonError } from "../session/errors.js";
import { CoalescingTask } from "./coalescing-task.js";
import type { Daemon } from "./daemon.js";
import { readPreview } from "./log-preview.js";
import { logSourceOf } from "./log-source.js";
import { isText, TranscriptRows } from "./transcript-rows.js";
import type { Row } from "./wire.js";

const PAGE_ITEMS = 200;

/** Loads the shared transcript of a session that has a log: the latest items, then new ones, and earlier ones on demand. */
export class LogTranscript {
  hasEarlier = true;
  readonly #daemon: Daemon;
  readonly #sessionId: string;
  readonly #onChange: () => void;
  readonly #rows: TranscriptRows;
  readonly #log: LogSource;
  readonly #bundledReader: TranscriptReader;
  readonly #pager = new CoalescingTask(() => this.#attempt("paging", (signal) => this.#loadPages(signal)));
  readonly #follower = new CoalescingTask(() => this.#attempt("following", (signal) => this.#readOn(signal)));
  readonly #problems = new Map<string, string>();
  /** New versions of items whose page has not come. That page may have been read before them. */
  readonly #earlyUpdates = new Map<string, TranscriptItem>();
  #preview: TranscriptRows | undefined;
  #hasLatest = false;
  #reading: AbortController | undefined;
  #wantedRows = 1;
  #oldestKey: string | undefined;
  #cursor: TranscriptCursor | undefined;
  /** Where the log ended at the last reading, once the session has turned out to be one that cannot be followed. */
  #polledHead: number | undefined;
  #change: { promise: Promise<void>; resolve(): void } | undefined;

  constructor(daemon: Daemon, sessionId: string, onChange: (row?: Row) => void) {
    this.#daemon = daemon;
    this.#sessionId = sessionId;
    this.#onChange = onChange;
    this.#rows = new TranscriptRows(onChange);
    this.#log = logSourceOf(daemon, sessionId, () => this.#nextChange());
    this.#bundledReader = new TranscriptReader(this.#log);
  }

  /** For a long log these are first a preview's, and then another object with the exact ones. */
  get rows(): TranscriptRows {
    return this.#preview ?? this.#rows;
  }

  get isLoaded(): boolean {
    return this.#hasLatest || this.#preview !== undefined;
  }

  /** Why a reading failed. It is tried again with each `refresh`. */
  get problem(): string | undefined {
    return [...this.#problems.values()][0];
  }

  /** Starts whatever reading is not running. The log may have grown. */
  refresh(): void {
    this.#reading ??= new AbortController();
    this.#signalChange();
    void this.#pager.run();
    void this.#follower.run();
  }

  /** Ends all reading until the next `refresh`. */
  stop(): void {
    this.#reading?.abort();
    this.#reading = undefined;
    this.#problems.clear();
    this.#signalChange();
  }

  /** Pages back until there are this many rows, or no earlier ones. */
  want(rows: number): void {
    if (rows <= this.#wantedRows) return;
    this.#wantedRows = rows;
    void this.#pager.run();
  }

  async #attempt(task: string, read: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const signal = this.#reading?.signal;
    if (!signal) return;
    try {
      await read(signal);
      if (this.#problems.delete(task)) this.#onChange();
    } catch (error) {
      if (signal.aborted) return;
      this.#problems.set(task, toPylonError(error).message);
      this.#onChange();
    }
  }

  async *#read(options: TranscriptOptions): AsyncGenerator<TranscriptItem> {
    const client = await this.#daemon.transcriptClient();
    yield* client?.transcript({ activeSessionId: this.#sessionId }, options) ?? this.#bundledReader.read(options);
  }

  async #loadPages(signal: AbortSignal): Promise<void> {
    if (!this.isLoaded) await this.#loadPreview(signal);
    while (this.hasEarlier && this.#rows.list.size < this.#wantedRows) {
      const { items, hasEarlier } = await this.#readPage(signal);
      if (signal.aborted) return;
      this.#rows.prepend(items.map((item) => this.#latestVersion(item)));
      if (this.#rows.list.size > 0 || !hasEarlier) this.#preview = undefined;
      this.hasEarlier = hasEarlier;
      this.#oldestKey = items[0]?.key ?? this.#oldestKey;
      if (!this.#hasLatest) {
        this.#cursor = items.at(-1)?.cursor;
        this.#hasLatest = true;
        void this.#follower.run();
      }
      this.#onChange();
    }
  }

  /** The reader folds a turn from its start, which takes seconds for a turn of a million updates. */
  async #loadPreview(signal: AbortSignal): Promise<void> {
    if (!this.#daemon.offers("session_control_v1")) return;
    const { cursor: head } = await this.#daemon.call({
      type: "get_session_status",
      session: this.#sessionId,
      quick: true,
    });
    if (!head) return;
    const rows = new TranscriptRows(() => {});
    rows.prepend((await readPreview(this.#log, head, signal)).slice(-PAGE_ITEMS));
    if (signal.aborted || rows.list.size === 0) return;
    this.#preview = rows;
    this.#onChange();
  }

  /** A page reaches back to the start of its first text, as Markdown cannot be drawn from the middle. */
  async #readPage(signal: AbortSignal): Promise<{ items: TranscriptItem[]; hasEarlier: boolean }> {
    let items: TranscriptItem[] = [];
    for (;;) {
      const page: TranscriptItem[] = [];
      const before = items[0]?.key ?? this.#oldestKey;
      for await (const item of this.#read({ last: PAGE_ITEMS, before, signal })) page.push(item);
      // The latest page says where to follow from, so it stays last.
      items = [...page, ...items];
      const hasEarlier = page.length === PAGE_ITEMS;
      if (!hasEarlier || !items.find(isText)?.continues) return { items, hasEarlier };
    }
  }

  #latestVersion(item: TranscriptItem): TranscriptItem {
    const update = this.#earlyUpdates.get(item.key);
    this.#earlyUpdates.delete(item.key);
    return update && update.cursor.sequence > item.cursor.sequence ? update : item;
  }

  /** A session that is closed, or that another program owns, takes no attachment. Its log can still grow. */
  async #readOn(signal: AbortSignal): Promise<void> {
    if (!this.#hasLatest) return;
    const after = this.#cursor && { generation: this.#cursor.generation, sequence: this.#cursor.sequence };
    const { head } = await this.#daemon.call({ type: "read_log", activeSessionId: this.#sessionId, after });
    if (head.sequence === this.#polledHead) return;
    if (this.#problems.delete("following")) this.#onChange();
    const follow = this.#polledHead === undefined;
    try {
      for await (const item of this.#read({ after: this.#cursor, follow, signal })) this.#take(item);
    } catch (error) {
      if (!follow || toPylonError(error).code !== "unknown_session") throw error;
    }
    if (!signal.aborted) this.#polledHead = follow ? -1 : head.sequence;
  }

  #take(item: TranscriptItem): void {
    this.#cursor = item.cursor;
    if (Number(item.key) < Number(this.#oldestKey ?? 0)) this.#earlyUpdates.set(item.key, item);
    else this.#rows.put(item);
  }

  #nextChange(): Promise<void> {
    if (!this.#change) {
      let resolve!: () => void;
      const promise = new Promise<void>((settle) => {
        resolve = settle;
      });
      this.#change = { promise, resolve };
    }
    return this.#change.promise;
  }

  #signalChange(): void {
    this.#change?.resolve();
    this.#change = undefined;
  }
}
