import type { EventCursor, LogRecord } from "@holdfast/protocol";
import type { LogSource, TranscriptItem, TranscriptOptions, TranscriptReader } from "@holdfast/transcript";
import type { Channel } from "./channel.js";
import { CapabilityError } from "./errors.js";
import { findPastTurn, type PastTurn } from "./past-turn.js";
import type { ReadLogOptions } from "./read-log.js";

/** A reader keeps items for its next pages, so only those of the sessions that were read last are kept. */
const MAX_READERS = 8;

type ReadLog = (activeSessionId: string, options: ReadLogOptions) => AsyncIterable<LogRecord>;

/** One client's readers of transcripts. */
export class Transcripts {
  readonly #channel: Channel;
  readonly #readLog: ReadLog;
  /** The least recently used comes first. */
  readonly #readers = new Map<string, TranscriptReader>();

  constructor(channel: Channel, readLog: ReadLog) {
    this.#channel = channel;
    this.#readLog = readLog;
  }

  async *read(activeSessionId: string, options: TranscriptOptions): AsyncGenerator<TranscriptItem> {
    // Loaded late, so that apps which read no transcript do not pay for it.
    const { TranscriptReader } = await import("@holdfast/transcript");
    const reader = this.#readers.get(activeSessionId) ?? new TranscriptReader(this.#logOf(activeSessionId));
    this.#readers.delete(activeSessionId);
    this.#readers.set(activeSessionId, reader);
    for (const stale of [...this.#readers.keys()].slice(0, -MAX_READERS)) this.#readers.delete(stale);
    yield* reader.read(options);
  }

  pastTurn(activeSessionId: string, id: string | undefined): Promise<PastTurn | undefined> {
    return findPastTurn(this.#logOf(activeSessionId), id);
  }

  #logOf(activeSessionId: string): LogSource {
    return {
      read: (after, rest) => this.#readLog(activeSessionId, { ...rest, after }),
      findTurnStart: (sequence) => this.#findTurnStart(activeSessionId, sequence),
    };
  }

  async #findTurnStart(
    activeSessionId: string,
    sequence: number,
  ): Promise<(EventCursor & { number?: number }) | undefined> {
    try {
      const { cursor, number } = await this.#channel.call({ type: "find_turn_start", activeSessionId, sequence });
      return cursor ? { ...cursor, number } : undefined;
    } catch (error) {
      // On an older daemon, reading from the start gives the same items.
      if (error instanceof CapabilityError) return undefined;
      throw error;
    }
  }
}
