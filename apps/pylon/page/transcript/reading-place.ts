/** Where a transcript opens: at the route's turn, or where its reader left it, or else at its end. */
import { useEffect, useMemo } from "react";
import { useLive } from "../live.js";
import { useRoute } from "../route.js";
import { readStored, writeStored } from "../stored.js";
import type { Entry } from "./layout.js";

interface Place {
  id: string;
  /** How far into that row, in pixels. */
  offset: number;
}

interface Saved {
  /** Absent at the end. */
  place?: Place;
  /** The route's turn at the time. */
  turn?: number;
}

interface View {
  hasEarlier: boolean;
  loadEarlier(): void;
  show(index: number, offset: number): void;
}

/** After a reload the route still names the turn that the reader has since scrolled away from. */
let isReloaded = (performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming)?.type === "reload";
addEventListener("hashchange", () => {
  isReloaded = false;
});

export function useReadingPlace(entries: readonly Entry[], view: View): { save(place: Place | undefined): void } {
  const key = `place:${useLive((live) => live.watched)}`;
  const route = useRoute();
  const turn = "turn" in route ? route.turn : undefined;
  const search = useMemo((): { target?: Place | number } => {
    const saved = readStored<Saved>(key);
    return { target: turn === undefined || (isReloaded && saved?.turn === turn) ? saved?.place : turn };
  }, [key, turn]);

  useEffect(() => {
    const { target } = search;
    if (target === undefined) return;
    const isTurn = typeof target === "number";
    const isReached = entries.some(({ row }) =>
      isTurn ? row.kind === "user" && row.turn && row.turn <= target : Number(row.key) < Number.parseFloat(target.id),
    );
    if (!isReached && view.hasEarlier) return view.loadEarlier();
    const index = entries.findIndex(({ id, row }) =>
      isTurn ? row.kind === "user" && row.turn && row.turn >= target : id === target.id,
    );
    search.target = undefined;
    if (index >= 0) view.show(index, isTurn ? 0 : target.offset);
  });

  return {
    save(place) {
      if (search.target === undefined) writeStored(key, place || turn ? { place, turn } : undefined);
    },
  };
}
