import type { LogEvent, PermissionAnswer } from "@holdfast/protocol";
import { hasCode } from "./errors.js";
import type { TurnOptions } from "./turn-types.js";

type Handler = NonNullable<TurnOptions["onPermission"]>;
type Requested = Extract<LogEvent, { type: "permission_requested" }>;

export interface AskerEffects {
  answer(requestId: string, answer: PermissionAnswer): Promise<void>;
  fail(reason: unknown): void;
}

/** Puts each of a turn's open permission requests to the app's handler, once. */
export class PermissionAsker {
  readonly #handler: Handler;
  readonly #effects: AskerEffects;
  readonly #unasked = new Map<string, Requested>();
  readonly #asked = new Map<string, AbortController>();

  constructor(handler: Handler, effects: AskerEffects) {
    this.#handler = handler;
    this.#effects = effects;
  }

  onEvent(event: LogEvent): void {
    if (event.type === "permission_requested" && event.open && !this.#asked.has(event.request.requestId)) {
      this.#unasked.set(event.request.requestId, event);
    } else if (event.type === "permission_resolved") {
      this.#unasked.delete(event.requestId);
      this.#asked.get(event.requestId)?.abort();
      this.#asked.delete(event.requestId);
    }
  }

  /** Only for a reader that has caught up: before that, a request's answer may be still to come in the log. */
  askOpen(): void {
    for (const event of this.#unasked.values()) void this.#ask(event);
    this.#unasked.clear();
  }

  end(): void {
    for (const asked of this.#asked.values()) asked.abort();
  }

  async #ask({ request, rule, doubt }: Requested): Promise<void> {
    const asked = new AbortController();
    const { signal } = asked;
    this.#asked.set(request.requestId, asked);
    try {
      const answer = await this.#handler(request, { signal, ...(rule && { rule }), ...(doubt && { doubt }) });
      if (answer !== undefined && !signal.aborted) await this.#effects.answer(request.requestId, answer);
    } catch (error) {
      // Another client's answer may win.
      if (!signal.aborted && !hasCode(error, "unknown_permission")) this.#effects.fail(error);
    }
  }
}
