import { deadlineOf } from "../decisions/budgets.js";
import type { Session } from "./session.js";

/** A timer can hold no longer delay, which a clock that was set back could ask for. */
const MAX_DELAY_MS = 2 ** 31 - 1;

/** Wakes a session when its turn's time is up. A new daemon first takes all that the agent wrote, which may end the turn. */
export class TurnTimer {
  readonly #session: Session;
  #deadline: number | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Follows each commit. */
  follow(): void {
    const { model } = this.#session;
    const deadline = model.linked ? deadlineOf(model) : undefined;
    if (deadline === this.#deadline) return;
    clearTimeout(this.#timer);
    this.#deadline = deadline;
    if (deadline === undefined) return;
    this.#timer = setTimeout(this.#wake, Math.min(Math.max(deadline - Date.now(), 0), MAX_DELAY_MS)).unref();
  }

  readonly #wake = (): void => {
    const session = this.#session;
    // If it is early by the clock, the commit sets it again.
    this.#deadline = undefined;
    const check = (): unknown => deadlineOf(session.model) !== undefined && session.apply({ type: "check_time" });
    // Only the store can fail here, and that ends the daemon.
    session.services.committer.submit(check).catch(() => {});
  };
}
