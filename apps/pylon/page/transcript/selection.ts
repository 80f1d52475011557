import { useEffect, useMemo, useState } from "react";
import type { Entry } from "./layout.js";

/** The indexes of the selected rows. They stay drawn when they leave the view, or a copy would lack them. */
export function useSelectedRows(entries: readonly Entry[]): number[] {
  const [anchor, setAnchor] = useState<string>();
  const [focus, setFocus] = useState<string>();
  useEffect(() => {
    function onChange(): void {
      const { anchorNode, focusNode } = getSelection() ?? {};
      setAnchor(rowIdAt(anchorNode));
      // A drag passes over the gaps between rows.
      setFocus((last) => rowIdAt(focusNode) ?? last);
    }
    document.addEventListener("selectionchange", onChange);
    return () => document.removeEventListener("selectionchange", onChange);
  }, []);
  return useMemo(() => {
    const from = anchor === undefined ? -1 : entries.findIndex(({ id }) => id === anchor);
    if (from < 0) return [];
    const found = entries.findIndex(({ id }) => id === focus);
    const to = found < 0 ? from : found;
    const length = Math.abs(to - from) + 1;
    return Array.from({ length }, (_, step) => from + step * Math.sign(to - from));
  }, [entries, anchor, focus]);
}

function rowIdAt(node: Node | null | undefined): string | undefined {
  const element = node instanceof Element ? node : node?.parentElement;
  return element?.closest<HTMLElement>(".transcript .row")?.dataset.id;
}
