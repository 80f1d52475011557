import { type ReactNode, useState } from "react";

/** The first items of a list that may hold thousands, and a button that shows more of them. */
export function usePaged<Item>(items: Item[], pageSize: number): [shown: Item[], more: ReactNode] {
  const [limit, setLimit] = useState(pageSize);
  const rest = items.length - limit;
  const more = rest > 0 && (
    <button type="button" className="quiet small show-more" onClick={() => setLimit(limit * 2)}>
      Show more ({rest.toLocaleString("en")})
    </button>
  );
  return [items.slice(0, limit), more];
}
