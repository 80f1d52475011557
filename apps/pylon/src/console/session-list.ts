import { isDeepStrictEqual } from "node:util";
import type * as sdk from "@holdfast/agent-connection";
import { cardOf } from "./cards.js";
import type { Card } from "./wire.js";

/** The console's copy of a daemon's list. */
export class SessionList {
  /** Until then, it lacks the older of the closed sessions. */
  isComplete = false;
  readonly #byId = new Map<string, { status?: sdk.SessionStatus; card: Card }>();
  #cards: Card[] | undefined;

  /** It stays the same array for as long as no card changes, and a card the same object. */
  get cards(): Card[] {
    this.#cards ??= Array.from(this.#byId.values(), ({ card }) => card);
    return this.#cards;
  }

  cardOf(sessionId: string): Card | undefined {
    return this.#byId.get(sessionId)?.card;
  }

  statusOf(sessionId: string): sdk.SessionStatus | undefined {
    return this.#byId.get(sessionId)?.status;
  }

  /** Takes the latest word on these sessions. */
  update(statuses: readonly sdk.SessionStatus[]): void {
    for (const status of statuses) this.put(cardOf(status), status);
  }

  put(card: Card, status?: sdk.SessionStatus): void {
    const known = this.cardOf(card.id);
    const isSame = known !== undefined && isDeepStrictEqual(card, known);
    this.#byId.set(card.id, { status, card: isSame ? known : card });
    if (!isSame) this.#cards = undefined;
  }

  remove(sessionId: string): void {
    if (this.#byId.delete(sessionId)) this.#cards = undefined;
  }

  keepOnly(sessionIds: Iterable<string>): void {
    const kept = new Set(sessionIds);
    for (const id of this.#byId.keys()) if (!kept.has(id)) this.remove(id);
  }
}
