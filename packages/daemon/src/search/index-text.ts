/** The form in which the index has text. Wherever the matcher finds a text, the text's form is in the turn's form. */

/** How much of a sought text the index is asked for, in code points. */
const KEY_LETTERS = 48;
const ROW_TEXT = /.{1,16384}/gsu;

/**
 * Drops case and accents. It treats each letter by itself, so a part's form is a part of the whole's. Iota goes as well,
 * because it is the capital of an accent, and NUL, because the driver cuts a text there.
 */
function simplify(text: string): string {
  return text
    .normalize("NFD")
    .toLowerCase()
    .toUpperCase()
    .replace(/[\p{M}\u0399\0]/gu, "");
}

/** What to ask the index for. Half of a surrogate pair can match at a piece's edge, so only what is before one counts. */
export function indexKey(sought: string): string {
  const [whole = ""] = sought.split(/\p{Surrogate}/u);
  return [...simplify(whole)].slice(0, KEY_LETTERS).join("");
}

/** A text as rows of the index. They overlap, so that any key lies within one. */
export function indexTexts(text: string): string[] {
  let last = "";
  return Array.from(text.matchAll(ROW_TEXT), ([piece]) => {
    last = last.slice(-2 * KEY_LETTERS) + simplify(piece);
    return last;
  });
}
