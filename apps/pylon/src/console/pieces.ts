import type { TextRow } from "./wire.js";

/** A long text is cut into rows of at most this size, so that the page draws only those in view. */
const PIECE_CHARS = 4000;
const FENCE = /^ {0,3}(`{3,}|~{3,})(.*)$/;

/** Cuts a row that has grown too long: between paragraphs if it can, else between lines or words. */
export function cutIntoPieces(row: TextRow): TextRow[] {
  const pieces: TextRow[] = [];
  let rest = row;
  while (rest.text.length > PIECE_CHARS) {
    const { at, fence } = findCut(rest.text.slice(0, PIECE_CHARS), rest.fence);
    pieces.push({ ...rest, text: rest.text.slice(0, at) });
    rest = { ...rest, piece: rest.piece + 1, text: rest.text.slice(at), fence };
  }
  return [...pieces, rest];
}

function findCut(window: string, opening: string | undefined): { at: number; fence?: string } {
  let fence = opening;
  let paragraphEnd = 0;
  let lineEnd = 0;
  for (const line of window.split("\n").slice(0, -1)) {
    lineEnd += line.length + 1;
    const [, marks, info] = FENCE.exec(line) ?? [];
    if (marks && fence === undefined) fence = line.trim().slice(0, 100);
    else if (marks && info?.trim() === "" && marks.startsWith(FENCE.exec(fence ?? "")?.[1] ?? "")) fence = undefined;
    if (fence === undefined && line.trim() === "") paragraphEnd = lineEnd;
  }
  if (paragraphEnd > PIECE_CHARS / 8) return { at: paragraphEnd };
  const wholeCharacters = window.length - Number(/[\ud800-\udbff]$/.test(window));
  return { at: lineEnd || window.lastIndexOf(" ") + 1 || wholeCharacters, fence };
}
