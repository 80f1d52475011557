import type { TurnOutcome } from "@holdfast/protocol";
import { weigh } from "./backlog.js";
import { TurnError } from "./errors.js";
import { Notifier } from "./notifier.js";
import type { LogEntry, SentPrompt, TurnAdmission } from "./turn-types.js";

/** Past this, the older half is dropped, and a reader that still needs it fails. */
const MAX_RECORDING_WEIGHT = 64 * 1024 * 1024;

/** A prompt whose events are kept in memory, because its daemon has no log to read them from. */
export class RecordedPrompt implements SentPrompt {
  readonly admission: Promise<TurnAdmission>;
  /** Resolves when it has ended in any way. */
  readonly over: Promise<void>;
  isOver = false;
  readonly #notifier = new Notifier();
  readonly #entries: LogEntry[] = [];
  #admit!: { resolve(admission: TurnAdmission): void; reject(reason: unknown): void };
  #leave!: () => void;
  #weight = 0;
  #droppedCount = 0;
  #failure: { reason: unknown } | undefined;

  /** Until it is sent, a cancel only has to end it. */
  cancel = async (): Promise<void> => this.end({ status: "cancelled" });

  constructor() {
    this.admission = new Promise((resolve, reject) => {
      this.#admit = { resolve, reject };
    });
    this.over = new Promise((resolve) => {
      this.#leave = resolve;
    });
  }

  admit(): void {
    this.#admit.resolve({ duplicate: false });
  }

  add({ event }: LogEntry): void {
    if (this.isOver) return;
    if (this.#weight > MAX_RECORDING_WEIGHT) {
      for (const dropped of this.#entries.splice(0, this.#entries.length / 2)) {
        this.#weight -= weigh(dropped.event);
        this.#droppedCount++;
      }
    }
    this.#entries.push({ event });
    this.#weight += weigh(event);
    this.#notifier.notify();
  }

  end(outcome: TurnOutcome): void {
    this.add({ event: { type: "turn_ended", outcome } });
    this.admit();
    this.#close();
  }

  abandon(reason: unknown): void {
    if (this.isOver) return;
    this.#failure = { reason };
    this.#admit.reject(reason);
    this.#close();
  }

  async *read(): AsyncGenerator<readonly LogEntry[]> {
    for (let position = 0; ; ) {
      if (position < this.#droppedCount) throw new TurnError("updates_dropped");
      const entries = this.#entries.slice(position - this.#droppedCount);
      if (entries.length === 0 && this.#failure) throw this.#failure.reason;
      const more = entries.length === 0 && this.#notifier.wait();
      position += entries.length;
      yield entries;
      await more;
    }
  }

  #close(): void {
    this.isOver = true;
    this.#notifier.notify();
    this.#leave();
  }
}
