/** A session's comments on lines. They are stored as they are typed, and stay until the console has taken them. */
import { useMemo } from "react";
import { type Line, placeOf, visible } from "../diff/hunks.js";
import { useStored } from "../stored.js";

const MAX_QUOTED_CHARS = 500;

export interface Anchor {
  path: string;
  side: "old" | "new";
  number: number;
  /** The line's text, since a later turn can put another line at that number. */
  quote: string;
}

export interface Comment extends Anchor {
  /** The turn whose diff numbered the line, unless it was the whole session's. */
  turn?: number;
  body: string;
}

export interface Comments {
  /** The prompt's id. It changes only with the comments, so a retry sends nothing twice. */
  id: string;
  all: Comment[];
  at(anchor: Anchor): Comment | undefined;
  put(comment: Comment): void;
  /** One that has been edited since is kept. */
  remove(comments: Comment[]): void;
}

export function anchorOf(path: string, line: Line): Anchor {
  const text = line.text.replace(/\r$/, "");
  const quote = text.length > MAX_QUOTED_CHARS ? `${text.slice(0, MAX_QUOTED_CHARS)}…` : text;
  return { path, ...placeOf(line), quote };
}

export function keyOf({ path, side, number, quote }: Anchor): string {
  return JSON.stringify([path, side, number, quote]);
}

export function useComments(session: string): Comments {
  const [stored, set] = useStored<{ id: string; all: Comment[] }>(`comments:${session}`, { id: "", all: [] });
  return useMemo(() => {
    const byKey = (all: Comment[]): Map<string, Comment> => new Map(all.map((each) => [keyOf(each), each]));
    const change = (edit: (all: Comment[]) => Comment[]): void =>
      set(({ all }) => ({ id: crypto.randomUUID(), all: edit(all) }));
    const known = byKey(stored.all);
    return {
      ...stored,
      at: (anchor) => known.get(keyOf(anchor)),
      put: (comment) => change((all) => [...byKey([...all, comment]).values()]),
      remove(comments) {
        const gone = byKey(comments);
        change((all) => all.filter((each) => gone.get(keyOf(each))?.body !== each.body));
      },
    };
  }, [stored, set]);
}

export function labelOf({ path, side, number, turn }: Comment): string {
  return `${visible(path)}, ${side === "old" ? "removed " : ""}line ${number}${turn ? ` in turn ${turn}` : ""}`;
}

export function promptOf(comments: Comment[]): string {
  const parts = comments.map((each) => `${labelOf(each)}:\n> ${visible(each.quote)}\n\n${each.body.trim()}`);
  return ["Please address these review comments on your changes.", ...parts].join("\n\n");
}
