import type { LogEvent, SessionStatus } from "@holdfast/protocol";
import type { LogRow, Store } from "@holdfast/store";
import { report } from "../report.js";

type LastTurn = Exclude<SessionStatus["lastTurn"], undefined>;
type Event<Type extends LogEvent["type"]> = Extract<LogEvent, { type: Type }>;

/**
 * Follows how a session's turns end. The last outcome is read from the log, once: a stored copy would go stale under a
 * release that does not keep it, and then pass an old success for the present one.
 */
export class Outcomes {
  readonly #store: Store;
  readonly #sessionId: string;
  #lastTurn: LastTurn | undefined;
  #startedAt: string | undefined;

  constructor(store: Store, sessionId: string) {
    this.#store = store;
    this.#sessionId = sessionId;
  }

  /** It is absent if that part of the log is damaged, which must not keep a session from being listed. */
  lastTurn(head: number): LastTurn | undefined {
    if (this.#lastTurn !== undefined) return this.#lastTurn;
    try {
      const row = this.#store.log.lastOfType(this.#sessionId, head, "turn_ended");
      this.#lastTurn = row ? turnOf(row) : null;
    } catch {
      return undefined;
    }
    return this.#lastTurn;
  }

  /** When the latest turn started. The log is read only for one that an earlier daemon began. */
  startedAt(head: number): string | undefined {
    try {
      this.#startedAt ??= this.#store.log.lastOfType(this.#sessionId, head, "turn_started")?.at;
    } catch {
      return undefined;
    }
    return this.#startedAt;
  }

  /** Takes a new row. The daemon's log gets only a failure's code, as an agent's words must go with their session. */
  follow(row: LogRow): void {
    if (row.type === "turn_started") this.#startedAt = row.at;
    else if (row.type === "turn_ended") {
      this.#lastTurn = turnOf(row);
      const { outcome } = this.#lastTurn;
      if (outcome.status === "failed") report(`Session ${this.#sessionId}: a prompt failed (${outcome.failure.code})`);
    } else if (row.type === "state_changed") {
      const { state, failure } = JSON.parse(row.json) as Event<"state_changed">;
      if (failure) report(`Session ${this.#sessionId}: its agent failed (${failure.code}), and it is ${state}`);
    }
  }
}

function turnOf({ json, at }: LogRow): NonNullable<LastTurn> {
  return { outcome: (JSON.parse(json) as Event<"turn_ended">).outcome, endedAt: at };
}
