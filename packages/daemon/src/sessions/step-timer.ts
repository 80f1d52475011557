import type { Incarnation, Step } from "@holdfast/store";

/** A load's replay counts as over after this long without a line from the agent. */
export const REPLAY_QUIET_MS: number = 250;
/** The longest wait for that quiet. */
export const REPLAY_WAIT_MS: number = 3000;

/** Times the steps of a start. Each daemon gives a step its whole time anew, as no time without one is the agent's fault. */
export class StepTimer {
  readonly #onElapsed: (step: Step["name"], inbox?: number) => void;
  #step: Step["name"] | undefined;
  #inbox = 0;
  #deadline: NodeJS.Timeout | undefined;
  #quiet: NodeJS.Timeout | undefined;

  constructor(onElapsed: (step: Step["name"], inbox?: number) => void) {
    this.#onElapsed = onElapsed;
  }

  follow({ step: { name }, inbox }: Incarnation, startTimeoutMs: number): void {
    if (name !== this.#step) {
      this.clear();
      this.#step = name;
      if (name === "serving" || name === "stopping" || name === "exited") return;
      this.#deadline = setTimeout(() => this.#onElapsed(name), name === "settling" ? REPLAY_WAIT_MS : startTimeoutMs);
    }
    if (name === "settling" && (!this.#quiet || inbox !== this.#inbox)) {
      clearTimeout(this.#quiet);
      this.#inbox = inbox;
      // After a busy spell timers run before reads, so look at the socket once more before calling it quiet.
      this.#quiet = setTimeout(() => setImmediate(() => this.#onElapsed(name, inbox)), REPLAY_QUIET_MS);
    }
  }

  clear(): void {
    clearTimeout(this.#deadline);
    clearTimeout(this.#quiet);
    this.#step = this.#deadline = this.#quiet = undefined;
  }
}
