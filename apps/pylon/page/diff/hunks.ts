/** The hunks of a unified patch, as numbered lines in which nothing is invisible. */
import type { ChangeData, HunkData } from "react-diff-view";

/** Each line begins with a space, `+` or `-`. One that begins with `\` says that the line before has no newline. */
export interface PatchHunk {
  oldStart: number;
  newStart: number;
  lines: string[];
}

/** `text` is the line as the file has it, and `content` as it is drawn. */
export type Line = ChangeData & { text: string; lacksNewline?: boolean };
export type NumberedHunk = Omit<HunkData, "changes"> & { changes: Line[] };

/** A long line costs as much to draw as several short ones. */
const CHARS_PER_ROW = 400;
/** Controls but the tab, and the marks that have no width or turn the text around. */
const UNSEEN = /(?!\t)[\p{Cc}\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/gu;
const NAMES: Record<string, string> = { "\r": "CR", "\n": "LF", "\u001b": "ESC", "\ufeff": "BOM" };

export function visible(text: string): string {
  const codeOf = (mark: string): string => `U+${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
  return text.replace(UNSEEN, (mark) => `‹${NAMES[mark] ?? codeOf(mark)}›`);
}

/** About the first `rows` lines, and how many are left after them. */
export function numberLines(hunks: PatchHunk[], rows: number): { shown: NumberedHunk[]; left: number } {
  // Where every line ends in CRLF, that is no part of the change.
  const isAllCrlf = hunks.every(({ lines }) =>
    lines.every((line, index) => (line[0] === "\\" || lines[index + 1]?.[0] === "\\") !== line.endsWith("\r")),
  );
  const shown: NumberedHunk[] = [];
  let room = rows;
  let left = 0;
  for (const { oldStart, newStart, lines } of hunks) {
    const hunk: NumberedHunk = { content: "", oldStart, newStart, oldLines: 0, newLines: 0, changes: [] };
    for (const [index, line] of lines.entries()) {
      if (line[0] === "\\") continue;
      if (room <= 0) {
        left++;
        continue;
      }
      room -= Math.ceil(line.length / CHARS_PER_ROW);
      const text = line.slice(1);
      const content = visible(isAllCrlf ? text.replace(/\r$/, "") : text);
      hunk.changes.push({ ...nextChange(hunk, line[0], content), text, lacksNewline: lines[index + 1]?.[0] === "\\" });
    }
    if (hunk.changes.length > 0) shown.push(hunk);
  }
  return { shown, left };
}

/** Counts one more line in `hunk`. */
export function nextChange(hunk: HunkData, sign: string | undefined, content: string): ChangeData {
  if (sign === "+") return { type: "insert", isInsert: true, content, lineNumber: hunk.newStart + hunk.newLines++ };
  if (sign === "-") return { type: "delete", isDelete: true, content, lineNumber: hunk.oldStart + hunk.oldLines++ };
  const [oldLineNumber, newLineNumber] = [hunk.oldStart + hunk.oldLines++, hunk.newStart + hunk.newLines++];
  return { type: "normal", isNormal: true, content, oldLineNumber, newLineNumber };
}

export const SIGNS = { insert: "+", delete: "-", normal: " " } as const;

/** A removed line is known by its number in the old text, and any other by that in the new. */
export function placeOf(change: ChangeData): { side: "old" | "new"; number: number } {
  if (change.type === "normal") return { side: "new", number: change.newLineNumber };
  return { side: change.type === "delete" ? "old" : "new", number: change.lineNumber };
}
