import { TranscriptFold, type TranscriptInput } from "./fold.js";

/** Of a longer message, only the end is kept. */
const MAX_MESSAGE_CHARS = 1024 * 1024;

/** What a turn's events tell beside its outcome. */
export interface TurnSummary {
  /** The agent's final message, without its thoughts or what it said before a tool. Empty if it said nothing. */
  text: string;
  /** The message had more than 1,048,576 characters, and `text` is its end. The log has all of it. */
  textTruncated?: true;
  /** From the turn's start to its end, without its wait in the queue. It is 0 if the turn never started. */
  durationMs: number;
}

/** Takes one turn's events, and keeps only its summary. */
export class TurnSummarizer {
  readonly #fold = new TranscriptFold();
  #key: string | undefined;
  #text = "";
  /** Agents send white space after their last tool, which is no answer. */
  #earlier = "";
  #startedAt: number | undefined;
  #endedAt: number | undefined;

  take(record: TranscriptInput): void {
    const { event, at } = record;
    if (event.type === "turn_started") this.#startedAt = timeOf(at);
    if (event.type === "turn_ended") this.#endedAt = timeOf(at);
    for (const item of this.#fold.take(record)) {
      if (item.type !== "message" || item.added === "") continue;
      if (item.key !== this.#key && !item.continues) {
        this.#earlier = this.#message;
        this.#text = "";
      }
      this.#key = item.key;
      this.#text += item.added;
      // Cutting copies the text, so it is done seldom.
      if (this.#text.length > 4 * MAX_MESSAGE_CHARS) this.#text = this.#text.slice(-MAX_MESSAGE_CHARS - 1);
    }
  }

  /** For a turn that still runs, this is the summary so far. */
  get summary(): TurnSummary {
    const text = this.#message;
    const durationMs = this.#startedAt === undefined ? 0 : Math.max(0, (this.#endedAt ?? Date.now()) - this.#startedAt);
    if (text.length <= MAX_MESSAGE_CHARS) return { text, durationMs };
    return { text: text.slice(-MAX_MESSAGE_CHARS).replace(/^[\uDC00-\uDFFF]/, ""), textTruncated: true, durationMs };
  }

  get #message(): string {
    return /\S/.test(this.#text) ? this.#text : this.#earlier || this.#text;
  }
}

/** A daemon that has no log gives no times, and its events are taken as they come. */
function timeOf(at: string | undefined): number {
  return at === undefined ? Date.now() : Date.parse(at);
}
