/** Keeps few copies of a large text, such as a prompt of many megabytes, in memory at one time. */
import { createHash, type Hash, randomUUID } from "node:crypto";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** From this length on, a copy of a text matters. */
export const LARGE_CHARS: number = 8 * 1024 * 1024;
const SLICE_CHARS = 32 * 1024;

let collect: (() => void) | undefined;

/** Frees the dead copies of a large text before the next is made. V8 by itself lets a dozen pile up. */
export function freeCopies(chars: number): void {
  if (chars < LARGE_CHARS) return;
  if (!collect) {
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("gc") as () => void;
  }
  collect();
  // Another thread gives the freed pages back, and a second collection waits for it.
  collect();
}

/** No slice ends inside a surrogate pair, so they encode as the whole does. */
function* slicesOf(text: string): Generator<string> {
  for (let start = 0; start < text.length; ) {
    let end = start + SLICE_CHARS;
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    yield text.slice(start, end);
    start = end;
  }
}

export function hashText(text: string): Hash {
  const hash = createHash("sha256");
  for (const slice of slicesOf(text)) hash.update(slice);
  return hash;
}

/** `JSON.stringify(value)` in short pieces. */
function* jsonPieces(value: object): Generator<string> {
  const mark = randomUUID();
  const long: string[] = [];
  const outline = JSON.stringify(value, (_, each: unknown) => {
    if (typeof each !== "string" || each.length <= SLICE_CHARS) return each;
    long.push(each);
    return mark;
  });
  for (const [index, part] of outline.split(mark).entries()) {
    yield part;
    for (const slice of slicesOf(long[index] ?? "")) yield JSON.stringify(slice).slice(1, -1);
  }
}

/** The hash of `JSON.stringify(value)`, which is never built if it is long. */
export function hashJson(value: object): Hash {
  const hash = createHash("sha256");
  for (const piece of jsonPieces(value)) hash.update(piece);
  return hash;
}

/** As `JSON.stringify`, whose many parts of a long text would stay in V8's heap as one more copy. */
export function flatJson(value: object): string {
  let length = 0;
  for (const piece of jsonPieces(value)) length += Buffer.byteLength(piece);
  const bytes = Buffer.allocUnsafe(length);
  let offset = 0;
  for (const piece of jsonPieces(value)) offset += bytes.write(piece, offset);
  return bytes.toString();
}
