import type { EventCursor, LogPage, LogRecord } from "@holdfast/protocol";
import type { Attachment, AttachmentEvent } from "./attachment.js";
import { weigh } from "./backlog.js";
import type { Channel } from "./channel.js";
import { hasCode } from "./errors.js";
import { Notifier } from "./notifier.js";

/** Past this, a reader drops the live events that it has not taken, and reads them from the log later. */
const MAX_BACKLOG_WEIGHT = 16 * 1024 * 1024;

/** Reads from `after` to where the log ended when the first page was read. */
export async function* readPages(
  control: Channel,
  activeSessionId: string,
  after: EventCursor | undefined,
): AsyncGenerator<LogPage> {
  let end: number | undefined;
  for (let cursor = after; ; ) {
    const page = await control.call({ type: "read_log", activeSessionId, after: cursor });
    end ??= page.head.sequence;
    yield page;
    if (page.cursor.sequence >= end) return;
    cursor = page.cursor;
  }
}

/**
 * One reader's place in a session's log. It holds a bounded backlog of live events. Whenever those may have a hole,
 * it collects anew and pages through the log, so nothing is lost, memory stays flat, and no socket is ever paused.
 */
export class LogReader {
  readonly #attachment: Attachment;
  readonly #correlationId: string | undefined;
  readonly #notifier = new Notifier();
  readonly #unlisten: () => void;
  /** Every event since it was last emptied, or nothing while the reader is behind. */
  #backlog: { records: LogRecord[]; weight: number } | undefined = { records: [], weight: 0 };
  #stopped: { reason: unknown } | undefined;

  /** With `correlationId`, it reads that prompt's events alone. */
  constructor(attachment: Attachment, correlationId?: string) {
    this.#attachment = attachment;
    this.#correlationId = correlationId;
    this.#unlisten = attachment.listen((event) => this.#onEvent(event));
  }

  /** Says that events which it needs came before it listened. */
  fallBehind(): void {
    this.#backlog = undefined;
  }

  /** Gives the events after `after` until the session closes, and an empty batch whenever it has caught up. */
  async *read(after: EventCursor | undefined): AsyncGenerator<LogRecord[]> {
    const attachment = this.#attachment;
    let position = after;
    for (;;) {
      if (this.#stopped) throw this.#stopped.reason;
      const records = this.#backlog?.records ?? [];
      if (records.length > 0) {
        this.#backlog = { records: [], weight: 0 };
        const unseen = recordsAfter(position, records);
        position = unseen.at(-1)?.cursor ?? position;
        if (unseen.length > 0) yield unseen;
      } else if (!this.#backlog || attachment.end) {
        // A session can close while we are away, so the log has the last word on one that did.
        const closed = await attachment.ready().then(() => false, closedOrThrow);
        this.#backlog = { records: [], weight: 0 };
        for await (const page of readPages(attachment.control, attachment.activeSessionId, position)) {
          position = page.cursor;
          const wanted = page.records.filter((record) => this.#wants(record));
          if (wanted.length > 0) yield wanted;
          if (this.#stopped) break;
        }
        if (closed && !this.#stopped) return;
      } else {
        const changed = this.#notifier.wait();
        yield [];
        await changed;
      }
    }
  }

  /** Makes `read` throw `reason`. */
  stop(reason: unknown): void {
    this.#stopped ??= { reason };
    this.#notifier.notify();
  }

  close(): void {
    this.#unlisten();
  }

  #wants({ correlationId }: Pick<LogRecord, "correlationId">): boolean {
    return this.#correlationId === undefined || correlationId === this.#correlationId;
  }

  #onEvent(event: AttachmentEvent): void {
    const backlog = this.#backlog;
    if (event.type === "logged") {
      if (!backlog || !this.#wants(event.record)) return;
      backlog.records.push(event.record);
      backlog.weight += weigh(event.record.event);
      if (backlog.weight > MAX_BACKLOG_WEIGHT) this.fallBehind();
    } else if (event.type === "resynced") {
      this.fallBehind();
    }
    this.#notifier.notify();
  }
}

function closedOrThrow(error: unknown): true {
  if (hasCode(error, "session_closed")) return true;
  throw error;
}

/** Leaves out what was read already. The place may be inside a batch of updates. */
function recordsAfter(position: EventCursor | undefined, records: readonly LogRecord[]): LogRecord[] {
  const unseen: LogRecord[] = [];
  let sequence = position?.sequence ?? 0;
  for (const record of records) {
    const { event, cursor } = record;
    const count = cursor.sequence - sequence;
    if (count <= 0) continue;
    const overlaps = event.type === "acp_updates" && count < event.updates.length;
    unseen.push(overlaps ? { ...record, event: { ...event, updates: event.updates.slice(-count) } } : record);
    sequence = cursor.sequence;
  }
  return unseen;
}
