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

/** The hash of `JSON.stringify(value)`, which is never built if it is long. */
export function hashJson(value: object): Hash {
  const mark = randomUUID();
  const long: string[] = [];
  const outline = JSON.stringify(value, (_, each: unknown) => {
    if (typeof each !== "string" || each.length <= SLICE_CHARS) return each;
    long.push(each);
    return mark;
  });
  const hash = createHash("sha256");
  for (const [index, part] of outline.split(mark).entries()) {
    hash.update(part);
    for (const slice of slicesOf(long[index] ?? "")) hash.update(JSON.stringify(slice).slice(1, -1));
  }
  return hash;
}
