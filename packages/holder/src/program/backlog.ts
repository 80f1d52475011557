import { MAX_UNACKNOWLEDGED_BYTES } from "../limits.js";
import type { ProcessIdentity } from "../process-table.js";
import { type AgentExit, type Frame, jsonFrame, NEWLINE, ToDaemon } from "../wire.js";

/** Unsent lines are merged up to this size, so that a slow trickle does not cost more in objects than in bytes. */
const MERGE_BYTES = 8 * 1024;

/** Numbers the holder's records, and keeps each until it is acknowledged. */
export class Backlog {
  readonly #frames: Frame[] = [];
  #sentFrames = 0;
  #bytes = 0;
  #lastNumber = 0;
  #hasExit = false;

  get lastNumber(): number {
    return this.#lastNumber;
  }

  get isFull(): boolean {
    return this.#bytes >= MAX_UNACKNOWLEDGED_BYTES;
  }

  /** Whether the exit record was made and acknowledged. */
  get isExitAcknowledged(): boolean {
    return this.#hasExit && this.#frames.length === 0;
  }

  addStarted(agent: ProcessIdentity): void {
    this.#add(jsonFrame(ToDaemon.started, agent, this.#lastNumber + 1));
  }

  addLines(payload: Buffer, count: number): void {
    const frame: Frame = { type: ToDaemon.lines, number: this.#lastNumber + count, count, payload };
    const last = this.#sentFrames < this.#frames.length ? this.#frames.at(-1) : undefined;
    if (last?.type === ToDaemon.lines && last.payload.length + payload.length <= MERGE_BYTES) {
      this.#frames.pop();
      this.#bytes -= last.payload.length;
      frame.count += last.count;
      frame.payload = Buffer.concat([last.payload, payload]);
    }
    this.#add(frame);
  }

  addExit(exit: AgentExit): void {
    this.#hasExit = true;
    this.#add(jsonFrame(ToDaemon.exit, exit, this.#lastNumber + 1));
  }

  /** The next record that has not been sent on the current link. */
  takeUnsent(): Frame | undefined {
    return this.#sentFrames < this.#frames.length ? this.#frames[this.#sentFrames++] : undefined;
  }

  /** Marks every record as unsent, for a new link. */
  rewind(): void {
    this.#sentFrames = 0;
  }

  /** Forgets all up to `number`, which may fall inside a run of lines. */
  acknowledge(number: number): void {
    const firstKept = this.#frames.findIndex((frame) => frame.number > number);
    const forgotten = this.#frames.splice(0, firstKept === -1 ? this.#frames.length : firstKept);
    for (const frame of forgotten) this.#bytes -= frame.payload.length;
    this.#sentFrames = Math.max(0, this.#sentFrames - forgotten.length);

    const first = this.#frames[0];
    if (!first) return;
    let start = 0;
    for (; first.count > first.number - number; first.count -= 1) start = first.payload.indexOf(NEWLINE, start) + 1;
    first.payload = first.payload.subarray(start);
    this.#bytes -= start;
  }

  #add(frame: Frame): void {
    this.#frames.push(frame);
    this.#bytes += frame.payload.length;
    this.#lastNumber = frame.number;
  }
}
