import type { EventCursor, LogRecord } from "@holdfast/protocol";
import { TranscriptFold } from "./fold.js";
import type { TranscriptCursor, TranscriptItem } from "./items.js";

/** How many sequence numbers the first step back to earlier turns takes. Each further step doubles it. */
const FIRST_STEP = 256;
/** How many items may be kept for the next pages. */
const MAX_READ_AHEAD = 16_384;

/** One session's log, as a {@link TranscriptReader} needs it. */
export interface LogSource {
  /** The records after a place, or from the start. It throws if the cursor is no place in this log. */
  read(after: EventCursor | undefined, options: { follow?: boolean; signal?: AbortSignal }): AsyncIterable<LogRecord>;
  /**
   * The place just before the last turn that began at or before `sequence`, and that turn's number if it is known.
   * Nothing, which is always right, is the start.
   */
  findTurnStart(sequence: number): Promise<(EventCursor & { number?: number }) | undefined>;
}

/** Which items to read. With neither `after` nor `last`, it is all of them from the start. */
export interface TranscriptOptions {
  /** Begins just after this place: an item's `cursor`, or a log's. */
  after?: TranscriptCursor;
  /** Begins with this many of the latest items, oldest first, each once and as it now stands. */
  last?: number;
  /** With `last`: the items before the one with this key. Fewer than `last` means that there are no earlier ones. */
  before?: string;
  /** Goes on with new items until the session closes. */
  follow?: boolean;
  /** Ends the loop, with no error. */
  signal?: AbortSignal;
}

/** A fold that has read from `start` to `end`. */
interface Position {
  fold: TranscriptFold;
  start: EventCursor | undefined;
  end: EventCursor | undefined;
  /** The ids of the questions that it has seen open. */
  questions: Set<string>;
}

/** Reads a session's transcript from any place. It folds from the start of that place's turn, and keeps only what it gives. */
export class TranscriptReader {
  readonly #source: LogSource;
  /** The items just before the last page, so that paging through one long turn does not fold it for every page. */
  #readAhead: { before: string; items: TranscriptItem[]; size: number } | undefined;
  /** Where the last reading of the latest items stopped, so that going on from there does not fold their turn again. */
  #latest: Position | undefined;

  constructor(source: LogSource) {
    this.#source = source;
  }

  /** It throws a `RangeError` for options that do not go together. */
  async *read(options: TranscriptOptions = {}): AsyncGenerator<TranscriptItem> {
    const { after, last, before, follow, signal } = options;
    checkOptions(options);
    if (last === undefined) {
      if (after) await this.#assertIsPlace(after);
      return yield* this.#readOn(await this.#positionAfter(after), after, options);
    }
    if (before !== undefined) return yield* whole(await this.#page(last, before, signal), undefined, signal);
    const { items, position } = await this.#collect(last, Number.POSITIVE_INFINITY, signal);
    if (!follow) this.#latest = position;
    yield* whole(items, position.end, signal);
    if (follow && !signal?.aborted) yield* this.#readOn(position, position.end, options);
  }

  async #assertIsPlace({ generation, sequence }: EventCursor): Promise<void> {
    for await (const _ of this.#source.read({ generation, sequence }, {})) return;
  }

  async #positionAfter(after: TranscriptCursor | undefined): Promise<Position> {
    const { generation, sequence = 0, index } = after ?? {};
    // An index counts all the items of its event, and a turn's start also ends those that were open before it.
    if (index !== undefined) return this.#positionAt(sequence - 1);
    const latest = this.#latest;
    if (latest?.end?.sequence !== sequence || latest.end.generation !== generation) return this.#positionAt(sequence);
    this.#latest = undefined;
    return latest;
  }

  async #positionAt(sequence: number): Promise<Position> {
    const found =
      sequence > 0 ? await this.#source.findTurnStart(Math.min(sequence, Number.MAX_SAFE_INTEGER)) : undefined;
    const start = found && { generation: found.generation, sequence: found.sequence };
    const turnsBefore = found ? found.number && found.number - 1 : 0;
    return { fold: new TranscriptFold({ turnsBefore }), start, end: start, questions: new Set() };
  }

  async *#readOn(
    position: Position,
    after: TranscriptCursor | undefined,
    { follow, signal }: TranscriptOptions,
  ): AsyncGenerator<TranscriptItem> {
    const { fold, start, questions } = position;
    const { sequence = 0, index = Number.POSITIVE_INFINITY } = after ?? {};
    for await (const record of this.#source.read(position.end, { follow, signal })) {
      const { event, cursor } = record;
      if (
        event.type === "permission_resolved" &&
        !questions.has(event.requestId) &&
        start &&
        cursor.sequence >= sequence
      ) {
        // The question is from an earlier turn, so the fold must begin further back.
        const resume = cursor.sequence > sequence ? { ...cursor, sequence: cursor.sequence - 1 } : after;
        const earlier = await this.#positionAt(start.sequence - (cursor.sequence - start.sequence));
        return yield* this.#readOn(earlier, resume, { follow, signal });
      }
      trackQuestions(questions, record);
      // Text that is split at the place shows as new only what came after it.
      for (const part of split(record, Number.isFinite(index) ? sequence - 1 : sequence)) {
        for (const item of fold.take(part)) {
          if (signal?.aborted) return;
          const place = item.cursor;
          if (place.sequence > sequence || (place.sequence === sequence && (place.index ?? 0) > index)) yield item;
        }
      }
    }
  }

  async #page(count: number, before: string, signal: AbortSignal | undefined): Promise<TranscriptItem[]> {
    let { items = [], size = 0 } = this.#readAhead?.before === before ? this.#readAhead : {};
    // An item that was open may have changed since it was read.
    if (items.length < count || !items.slice(-count).every(({ done }) => done)) {
      size = Math.min(2 * Math.max(size, count), MAX_READ_AHEAD);
      ({ items } = await this.#collect(count + size, Number(before), signal));
    }
    const page = items.splice(-count);
    this.#readAhead = page[0] && !signal?.aborted ? { before: page[0].key, items, size } : undefined;
    return page;
  }

  /** The last `count` items whose keys are below `bound`, and where the fold of the latest turn among them stopped. */
  async #collect(
    count: number,
    bound: number,
    signal: AbortSignal | undefined,
  ): Promise<{ items: TranscriptItem[]; position: Position }> {
    const position = await this.#positionAt(Math.ceil(bound) - 1);
    let items = await this.#foldLast(position, count, bound, signal);
    for (let { start } = position, step = FIRST_STEP; start && items.length < count && !signal?.aborted; step *= 2) {
      const earlier = await this.#positionAt(start.sequence - step);
      items = [...(await this.#foldLast(earlier, count - items.length, start.sequence + 1, signal)), ...items];
      start = earlier.start;
    }
    return { items, position };
  }

  async #foldLast(
    position: Position,
    count: number,
    bound: number,
    signal: AbortSignal | undefined,
  ): Promise<TranscriptItem[]> {
    const kept = new Map<string, TranscriptItem>();
    const open = new Set<string>();
    let newest = 0;
    for await (const record of this.#source.read(position.start, { signal })) {
      trackQuestions(position.questions, record);
      for (const item of position.fold.take(record)) {
        const order = Number(item.key);
        if (!kept.has(item.key) && (order <= newest || order >= bound)) continue;
        newest = Math.max(newest, order);
        kept.set(item.key, item);
        if (item.done) open.delete(item.key);
        else open.add(item.key);
        if (kept.size > count) {
          const oldest = kept.keys().next().value as string;
          kept.delete(oldest);
          open.delete(oldest);
        }
      }
      position.end = record.cursor;
      // An item's last version can lie far past the place where it began.
      if (record.cursor.sequence >= bound && open.size === 0) break;
    }
    return [...kept.values()];
  }
}

function checkOptions({ after, last, before, follow }: TranscriptOptions): void {
  if (last !== undefined && !(Number.isSafeInteger(last) && last >= 1)) {
    throw new RangeError("last takes a whole number of items, from 1.");
  }
  if (after !== undefined && !Number.isSafeInteger(Object(after).sequence)) {
    throw new RangeError("after takes a cursor as the SDK gives it: an object with a generation and a sequence.");
  }
  if (last !== undefined && after) throw new RangeError("Give either after or last.");
  if (before === undefined) return;
  if (last === undefined || follow) throw new RangeError("before needs last, and does not go with follow.");
  if (!/^\d{1,15}(\.1)?$/.test(before)) throw new RangeError("before takes the key of an item.");
}

function trackQuestions(questions: Set<string>, { event }: LogRecord): void {
  if (event.type === "permission_requested") questions.add(event.request.requestId);
  if (event.type === "permission_resolved") questions.delete(event.requestId);
}

/** A page's items are new to their reader in full, and stand as they were at `cursor`. */
function* whole(
  items: readonly TranscriptItem[],
  cursor: EventCursor | undefined,
  signal: AbortSignal | undefined,
): Generator<TranscriptItem> {
  for (const item of items) {
    if (signal?.aborted) return;
    yield { ...item, ...("added" in item && { added: item.text }), ...(cursor && { cursor }) };
  }
}

function split(record: LogRecord, sequence: number): LogRecord[] {
  const { event, cursor } = record;
  const later = cursor.sequence - sequence;
  if (event.type !== "acp_updates" || later <= 0 || later >= event.updates.length) return [record];
  return [
    { ...record, cursor: { ...cursor, sequence }, event: { ...event, updates: event.updates.slice(0, -later) } },
    { ...record, event: { ...event, updates: event.updates.slice(-later) } },
  ];
}
