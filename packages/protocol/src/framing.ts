const NEWLINE = 0x0a;
const LARGE_FRAME_BYTES = 2 * 1024 * 1024;
const NO_BYTES: Buffer = Buffer.alloc(0);

/** What a {@link FrameSplitter} reports, in the order of the bytes. */
export interface FrameHandlers {
  /** One frame's text, without its newline. Blank lines are not reported. */
  onFrame(text: string): void;
  /** A frame passed the limit. The rest of it is discarded, and the frame after it is read as usual. */
  onOversize(): void;
}

/**
 * Splits a byte stream into frames at byte 0x0A and nowhere else. It takes linear time however the bytes
 * are split, and never keeps more than `maxFrameBytes`.
 */
export class FrameSplitter {
  readonly #maxFrameBytes: number;
  readonly #handlers: FrameHandlers;
  // One growing buffer, because a list of one-byte chunks would cost far more memory than the limit admits.
  #partial: Buffer = NO_BYTES;
  #partialBytes = 0;
  #discarding = false;

  constructor(maxFrameBytes: number, handlers: FrameHandlers) {
    this.#maxFrameBytes = maxFrameBytes;
    this.#handlers = handlers;
  }

  /** Reads the next bytes, and reports each frame that they complete before it returns. */
  push(chunk: Buffer): void {
    let start = 0;
    while (start < chunk.length) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline === -1 ? chunk.length : newline;
      if (!this.#discarding && this.#partialBytes + (end - start) > this.#maxFrameBytes) {
        this.#forgetPartial();
        this.#discarding = true;
        this.#handlers.onOversize();
      }
      if (this.#discarding) this.#discarding = newline === -1;
      else if (newline === -1) this.#keep(chunk, start, end);
      else this.#complete(chunk, start, end);
      start = end + 1;
    }
  }

  #complete(chunk: Buffer, start: number, end: number): void {
    let text: string;
    if (this.#partialBytes === 0) text = chunk.toString("utf8", start, end);
    else {
      this.#keep(chunk, start, end);
      text = this.#partial.toString("utf8", 0, this.#partialBytes);
      this.#forgetPartial();
    }
    if (text !== "" && text !== "\r") this.#handlers.onFrame(text);
  }

  #keep(chunk: Buffer, start: number, end: number): void {
    const neededBytes = this.#partialBytes + (end - start);
    if (neededBytes > this.#partial.length) {
      // Pages that are never written cost nothing, while each smaller buffer is a copy left behind.
      const growth = neededBytes < LARGE_FRAME_BYTES ? 2 : 32;
      const grown = Buffer.allocUnsafe(Math.min(neededBytes * growth, this.#maxFrameBytes));
      this.#partial.copy(grown, 0, 0, this.#partialBytes);
      this.#partial = grown;
    }
    chunk.copy(this.#partial, this.#partialBytes, start, end);
    this.#partialBytes = neededBytes;
  }

  #forgetPartial(): void {
    this.#partial = NO_BYTES;
    this.#partialBytes = 0;
  }
}

/** One frame as it travels: JSON and a newline. */
export function encodeFrame(frame: object): string {
  return `${JSON.stringify(frame)}\n`;
}
