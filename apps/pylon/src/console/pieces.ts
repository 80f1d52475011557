import type { TextRow } from "./wire.js";

/** A long text travels in rows of this size, so that a stream sends only its end again. The page joins them. */
const PIECE_CHARS = 4000;

export function cutIntoPieces(row: TextRow): TextRow[] {
  return Array.from({ length: Math.ceil(row.text.length / PIECE_CHARS) }, (_, index) => ({
    ...row,
    piece: row.piece + index,
    text: row.text.slice(index * PIECE_CHARS, (index + 1) * PIECE_CHARS),
  }));
}
