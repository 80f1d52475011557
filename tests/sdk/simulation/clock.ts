import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";

interface Timer {
  atMs: number;
  fire(): void;
}

/** Lets every promise that can go on do so. */
export function flush(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

/**
 * Stands in for time and for random ids until `restore`, so that a story runs the same each time. It also covers
 * `node:timers/promises`, which the test runner's fake timers leave alone.
 */
export class Clock {
  /** The id that was drawn last. */
  lastId = "";
  readonly #timers = new Set<Timer>();
  readonly #real = { setTimeout, clearTimeout, sleep: timers.setTimeout };
  #nowMs = 0;

  constructor() {
    let idCount = 0;
    const start = (fire: () => void, delayMs = 0): Timer => {
      const timer = { atMs: this.#nowMs + delayMs, fire };
      this.#timers.add(timer);
      return timer;
    };
    const stop = (timer: Timer) => this.#timers.delete(timer) || this.#real.clearTimeout(timer as never);
    const sleep = (delayMs: number, value: unknown, { signal }: { signal?: AbortSignal } = {}) =>
      new Promise((resolve, reject) => {
        const timer = start(() => resolve(value), delayMs);
        signal?.addEventListener("abort", () => this.#timers.delete(timer) && reject(signal.reason));
      });
    Object.assign(globalThis, { setTimeout: start, clearTimeout: stop });
    Object.assign(timers, { setTimeout: sleep });
    Object.assign(crypto, { randomUUID: () => (this.lastId = `<id-${++idCount}>`) });
    syncBuiltinESMExports();
  }

  get timerCount(): number {
    return this.#timers.size;
  }

  /** Moves time on, and calls `beforeEach` ahead of each timer that comes due. */
  async advance(byMs: number, beforeEach: () => void): Promise<void> {
    const endMs = this.#nowMs + byMs;
    for (;;) {
      const [next] = [...this.#timers].sort((one, other) => one.atMs - other.atMs);
      if (!next || next.atMs > endMs) break;
      this.#timers.delete(next);
      this.#nowMs = next.atMs;
      beforeEach();
      next.fire();
      await flush();
    }
    this.#nowMs = endMs;
  }

  restore(): void {
    const { sleep, ...globals } = this.#real;
    Object.assign(globalThis, globals);
    Object.assign(timers, { setTimeout: sleep });
    Reflect.deleteProperty(crypto, "randomUUID");
    syncBuiltinESMExports();
  }
}
