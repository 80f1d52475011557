import { MAX_LINE_BYTES } from "../limits.js";
import { NEWLINE, NO_BYTES } from "../wire.js";

/** Cuts a byte stream into runs of whole lines, in linear time and bounded memory. */
export class LineBatcher {
  readonly #onLines: (bytes: Buffer, count: number) => void;
  #partialLine: Buffer = NO_BYTES;
  #partialLineBytes = 0;

  constructor(onLines: (bytes: Buffer, count: number) => void) {
    this.#onLines = onLines;
  }

  /** Takes one read, which is far shorter than the limit on a line. False if it took a line past that limit. */
  push(chunk: Buffer): boolean {
    let newline = chunk.indexOf(NEWLINE);
    if (this.#partialLineBytes + (newline === -1 ? chunk.length : newline) > MAX_LINE_BYTES) {
      this.#takePartialLine();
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
      this.#onLines(this.#partialLineBytes === 0 ? lines : Buffer.concat([this.#takePartialLine(), lines]), count);
    }
    if (end < chunk.length) this.#appendPartialLine(chunk.subarray(end));
    return true;
  }

  /** Reports a last line that had no newline. */
  end(): void {
    if (this.#partialLineBytes > 0) this.push(Buffer.of(NEWLINE));
  }

  #appendPartialLine(bytes: Buffer): void {
    const neededBytes = this.#partialLineBytes + bytes.length;
    if (neededBytes > this.#partialLine.length) {
      const capacity = Math.min(neededBytes * 2, MAX_LINE_BYTES);
      const grown = Buffer.allocUnsafe(capacity);
      this.#partialLine.copy(grown, 0, 0, this.#partialLineBytes);
      this.#partialLine = grown;
    }
    this.#partialLineBytes += bytes.copy(this.#partialLine, this.#partialLineBytes);
  }

  #takePartialLine(): Buffer {
    const bytes = this.#partialLine.subarray(0, this.#partialLineBytes);
    this.#partialLine = NO_BYTES;
    this.#partialLineBytes = 0;
    return bytes;
  }
}
