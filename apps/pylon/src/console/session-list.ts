import { isDeepStrictEqual } from "node:util";
import type * as sdk from "@holdfast/agent-connection";
import { cardOf } from "./cards.js";
import type { Card } from "./wire.js";

/** The console's copy of a daemon's list. */
export class SessionList {
  /** It stays the same array for as long as no card changes. */
  cards: Card[] = [];
  readonly #byId = new Map<string, { status: sdk.SessionStatus; card: Card }>();

  statusOf(sessionId: string): sdk.SessionStatus | undefined {
    return this.#byId.get(sessionId)?.status;
  }

  /** Without `removed`, `sessions` is the whole list. */
  update({ sessions, removed }: { sessions: sdk.SessionStatus[]; removed?: string[] }): void {
    let hasChanged = !removed;
    if (!removed) this.#byId.clear();
    for (const id of removed ?? []) if (this.#byId.delete(id)) hasChanged = true;
    for (const status of sessions) {
      const card = cardOf(status);
      hasChanged ||= !isDeepStrictEqual(card, this.#byId.get(card.id)?.card);
      this.#byId.set(card.id, { status, card });
    }
    if (hasChanged) this.cards = Array.from(this.#byId.values(), ({ card }) => card);
  }
}
