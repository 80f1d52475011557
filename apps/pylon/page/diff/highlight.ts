import { common, createLowlight } from "lowlight";
import { type HunkData, type HunkTokens, markEdits, type TokenizeOptions, tokenize } from "react-diff-view";
import { nextChange, placeOf, SIGNS } from "./hunks.js";

const BUDGET_MS = 300;
const MAX_LINE_CHARS = 1000;
const MAX_PIECE_LINES = 500;
const MAX_PIECE_CHARS = 40_000;
const MAX_COMPARED_CHARS = 4000;

const lowlight = createLowlight(common);
const refractor = { highlight: (text: string, language: string) => lowlight.highlight(language, text).children };

/** Colours the code, and marks what changed within lines. What is too costly stays plain. */
export function highlight(path: string, hunks: HunkData[]): HunkTokens {
  const language = path.split(/[./]/).at(-1)?.toLowerCase() ?? "";
  const syntax = lowlight.registered(language) ? { highlight: true, refractor, language } : {};
  const tokens: HunkTokens = { old: [], new: [] };
  const deadline = performance.now() + BUDGET_MS;
  for (const hunk of hunks) {
    for (let start = 0; start < hunk.changes.length && performance.now() < deadline; start += MAX_PIECE_LINES) {
      const changes = hunk.changes
        .slice(start, start + MAX_PIECE_LINES)
        .filter(({ content }) => content.length <= MAX_LINE_CHARS);
      if (changes.reduce((sum, { content }) => sum + content.length, 0) > MAX_PIECE_CHARS) continue;
      // The library's cost grows with the line numbers, so each piece is counted from 1.
      const piece: HunkData = { content: "", oldStart: 1, newStart: 1, oldLines: 0, newLines: 0, changes: [] };
      piece.changes = changes.map(({ type, content }) => nextChange(piece, SIGNS[type], content));
      const changed = changes.reduce((sum, { type, content }) => sum + (type === "normal" ? 0 : content.length), 0);
      const enhancers = changed <= MAX_COMPARED_CHARS ? [markEdits([piece])] : [];
      const found = tokenize([piece], { ...syntax, enhancers } as TokenizeOptions);
      const places = piece.changes.map(placeOf);
      for (const [index, { side, number }] of changes.map(placeOf).entries()) {
        const line = found[side][(places[index]?.number ?? 0) - 1];
        if (line) tokens[side][number - 1] = line;
      }
    }
  }
  return tokens;
}
