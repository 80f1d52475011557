import { type Card, type ListChange, type ListWish, matchesFilter, PAGE_SESSIONS } from "./wire.js";

/** The part of the list that one page holds: each session that is not closed, and those closed ones that it asked for. */
export class ListView {
  wish: ListWish = { closed: PAGE_SESSIONS, filter: "", sessions: [] };
  #sent: Map<string, Card> | undefined;
  #last: { cards: readonly Card[]; wish: ListWish; hasMore: boolean } | undefined;

  /** Whether there are closed sessions, or matches of the filter, that the page does not hold. */
  get hasMore(): boolean {
    return this.#last?.hasMore ?? false;
  }

  /** What the page lacks, if anything. A card that has not changed is the same object. */
  changeTo(cards: readonly Card[]): ListChange | undefined {
    const { wish } = this;
    if (this.#last?.cards === cards && this.#last.wish === wish) return undefined;
    const closed = cards.filter(({ state }) => state === "closed").sort(byRecency);
    const matches = closed.filter((card) => matchesFilter(card, wish.filter));
    const wanted = new Set([
      ...wish.sessions,
      ...[...closed.slice(0, PAGE_SESSIONS), ...matches.slice(0, wish.closed)].map(({ id }) => id),
    ]);
    const held = cards.filter(({ id, state }) => state !== "closed" || wanted.has(id));
    const before = this.#sent;
    const after = new Map(held.map((card) => [card.id, card]));
    this.#sent = after;
    this.#last = { cards, wish, hasMore: matches.length > wish.closed };
    const changed = held.filter((card) => before?.get(card.id) !== card);
    const removed = [...(before?.keys() ?? [])].filter((id) => !after.has(id));
    return before && changed.length + removed.length === 0 ? undefined : { reset: !before, changed, removed };
  }
}

function byRecency({ activeAt: a }: Card, { activeAt: b }: Card): number {
  return Number((a ?? "") < (b ?? "")) - Number((a ?? "") > (b ?? ""));
}
