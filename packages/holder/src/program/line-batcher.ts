import { MAX_LINE_BYTES } from "../limits.js";
import { NEWLINE, NO_BYTES } from "../wire.js";

/** Cuts a byte stream into runs of whole lines, in linear time and bounded memory. */
export class LineBatcher {
  readonly #onLines: (bytes: Buffer, count: number) => void;
  #unfinished: Buffer = NO_BYTES;
  #unfinishedBytes = 0;

  constructor(onLines: (bytes: Buffer, count: number) => void) {
    this.#onLines = onLines;
  }

  /** Takes one read, which is far shorter than the limit on a line. False if it took a line past that limit. */
  push(chunk: Buffer): boolean {
    let newline = chunk.indexOf(NEWLINE);
    if (this.#unfinishedBytes + (newline === -1 ? chunk.length : newline) > MAX_LINE_BYTES) {
      this.#takeUnfinished();
      return false;
    }
    let count = 0;
    let end = 0;
    for (; newline !== -1; newline = chunk.indexOf(NEWLINE, end)) {
      count += 1;
      end = newline + 1;
    }
    if (count > 0) {
      const lines = chunk.subarray(0, end);
      this.#onLines(this.#unfinishedBytes === 0 ? lines : Buffer.concat([this.#takeUnfinished(), lines]), count);
    }
    if (end < chunk.length) this.#keep(chunk.subarray(end));
    return true;
  }

  /** Reports a last line that had no newline. */
  end(): void {
    if (this.#unfinishedBytes > 0) this.push(Buffer.of(NEWLINE));
  }

  #keep(bytes: Buffer): void {
    const neededBytes = this.#unfinishedBytes + bytes.length;
    if (neededBytes > this.#unfinished.length) {
      const capacity = Math.min(neededBytes * 2, MAX_LINE_BYTES);
      const grown = Buffer.allocUnsafe(capacity);
      this.#unfinished.copy(grown, 0, 0, this.#unfinishedBytes);
      this.#unfinished = grown;
    }
    this.#unfinishedBytes += bytes.copy(this.#unfinished, this.#unfinishedBytes);
  }

  #takeUnfinished(): Buffer {
    const bytes = this.#unfinished.subarray(0, this.#unfinishedBytes);
    this.#unfinished = NO_BYTES;
    this.#unfinishedBytes = 0;
    return bytes;
  }
}
