/** Which ended turns the user has seen. Each session keeps the end time of the last one, by the daemon's clock. */
import { useEffect, useMemo } from "react";
import type { Card, LastTurn } from "../../src/console/wire.js";
import { needsDecision } from "../format.js";
import { readStored, useStored, writeStored } from "../stored.js";
import { useLookedAt } from "./looking.js";

const KEY = "seen";
type Seen = Record<string, string | undefined>;
export type EndedCard = Card & { lastTurn: LastTurn };

function isUnseen(card: Card, seen: Seen): card is EndedCard {
  return card.lastTurn !== undefined && card.state !== "closed" && card.lastTurn.endedAt > (seen[card.id] ?? "");
}

/** It also forgets the sessions that are closed or gone, so that what is stored stays small. */
export function markSeen(cards: Card[], sessions: Card[]): void {
  const seen = { ...readStored<Seen>(KEY) };
  for (const card of cards) if (isUnseen(card, seen)) seen[card.id] = card.lastTurn.endedAt;
  const kept = sessions.filter(({ id, state }) => state !== "closed" && seen[id]);
  writeStored(KEY, Object.fromEntries(kept.map(({ id }) => [id, seen[id]])));
}

/** The sessions whose last turn is news, latest first. The one that the user looks at is marked as seen. */
export function useUnseen(sessions: Card[] | undefined, watched: string | null): EndedCard[] {
  const [seen] = useStored<Seen>(KEY, {});
  const lookedAt = useLookedAt(watched);
  useEffect(() => {
    const card = sessions?.find(({ id }) => id === lookedAt);
    if (sessions && card && isUnseen(card, seen)) markSeen([card], sessions);
  }, [sessions, lookedAt, seen]);
  return useMemo(
    () =>
      (sessions ?? [])
        .filter((card) => isUnseen(card, seen))
        .filter((card) => card.id !== lookedAt && !needsDecision(card) && !card.successor)
        .sort((one, other) => Date.parse(other.lastTurn.endedAt) - Date.parse(one.lastTurn.endedAt)),
    [sessions, lookedAt, seen],
  );
}
