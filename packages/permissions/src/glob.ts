/** Wildcards over a sequence, with no backtracking beyond the last one. */

export const ANY = Symbol("any run of items");
export const ONE = Symbol("one item");

/** A pattern for one word or name: its characters and wildcards. */
export type Glob = readonly (string | typeof ANY | typeof ONE)[];

/** It takes at most the product of the two lengths, and a rule's length is limited. */
export function matchSequence<P, T>(
  pattern: readonly (P | typeof ANY | typeof ONE)[],
  items: ArrayLike<T>,
  same: (part: P, item: T) => boolean,
): boolean {
  let at = 0;
  let star = -1;
  let resume = 0;
  for (let index = 0; index < items.length; ) {
    const part = pattern[at];
    if (part === ANY) {
      if (at === pattern.length - 1) return true;
      star = at++;
      resume = index;
    } else if (part !== undefined && (part === ONE || same(part, items[index] as T))) {
      at++;
      index++;
    } else if (star < 0) return false;
    else {
      at = star + 1;
      index = ++resume;
    }
  }
  return pattern.slice(at).every((part) => part === ANY);
}

export function matchGlob(glob: Glob, text: string, ignoreCase = false): boolean {
  return matchSequence<string, string>(
    glob,
    text,
    (a, b) => a === b || (ignoreCase && a.toLowerCase() === b.toLowerCase()),
  );
}

/** The one text that a glob matches, if it has no wildcard. */
export function literalOf(glob: Glob): string | undefined {
  return glob.every((part) => typeof part === "string") ? glob.join("") : undefined;
}

/** Reads `*`, `?` and backslashes. */
export function readGlob(text: string): Glob {
  return (text.match(/\\?./gs) ?? []).map((part) => (part === "*" ? ANY : part === "?" ? ONE : part.slice(-1)));
}

export function escapeGlob(text: string): string {
  return text.replace(/[\\*?[\]{}]|^[~!$'" ]| $/g, "\\$&");
}

/** A word that a shell and a command's pattern both read as `text`. */
export function quoteWord(text: string): string {
  return /^(?!\w+=)[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
