/** A text as pieces of an earlier one: each is new text, or the start and length of a run to copy. */
export type Patch = (string | [start: number, length: number])[];

/** Long enough that similar lines seldom match in the wrong place. */
const PROBE_CHARS = 128;
/** Each probe may scan the whole base, so their number bounds the time. */
const MAX_PROBES = 48;
const FIRST_BLOCK_CHARS = 16_384;

/** Finds the long runs that `text` shares with `base`. It is quick, and need not find them all. */
export function makePatch(base: string, text: string): Patch {
  const patch: Patch = [];
  let done = 0;
  let baseDone = 0;
  const copy = (at: number, start: number, length: number): void => {
    if (at > done) patch.push(text.slice(done, at));
    if (length > 0) patch.push([start, length]);
    done = at + length;
    baseDone = start + length;
  };
  const lengthAfter = (at: number, start: number): number =>
    longestRun(
      Math.min(text.length - at, base.length - start),
      (from, to) => text.slice(at + from, at + to) === base.slice(start + from, start + to),
    );
  const lengthBefore = (at: number, start: number): number =>
    longestRun(
      Math.min(at - done, start),
      (from, to) => text.slice(at - to, at - from) === base.slice(start - to, start - from),
    );

  copy(0, 0, lengthAfter(0, 0));
  for (let probes = 0, skip = 0; probes < MAX_PROBES && done + skip + PROBE_CHARS <= text.length; probes++) {
    const at = done + skip;
    const probe = text.slice(at, at + PROBE_CHARS);
    const ahead = base.indexOf(probe, baseDone);
    const start = ahead === -1 ? base.indexOf(probe) : ahead;
    if (start === -1) skip = skip * 2 + PROBE_CHARS;
    else {
      const before = lengthBefore(at, start);
      copy(at - before, start - before, before + lengthAfter(at, start));
      skip = 0;
    }
  }
  const suffix = lengthBefore(text.length, base.length);
  copy(text.length - suffix, base.length - suffix, suffix);
  return patch;
}

/** Compares in blocks, which is far quicker than by characters. */
function longestRun(limit: number, matches: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let block = FIRST_BLOCK_CHARS; block >= 1; block /= 2) {
    while (length + block <= limit && matches(length, length + block)) length += block;
  }
  return length;
}

/** A run of the result that is still to be found in an earlier text. */
interface Gap {
  at: number;
  start: number;
  length: number;
}

/** The text that a chain of patches, newest first, makes of `base`. The texts in between are never built. */
export function applyPatches(patches: readonly Patch[], base: string): string {
  const found: { at: number; text: string }[] = [];
  let gaps: Gap[] = [{ at: 0, start: 0, length: Number.POSITIVE_INFINITY }];
  for (const patch of patches) {
    const earlier: Gap[] = [];
    let offset = 0;
    for (const piece of patch) {
      const size = typeof piece === "string" ? piece.length : piece[1];
      for (const gap of gaps) {
        const from = Math.max(gap.start - offset, 0);
        const to = Math.min(gap.start + gap.length - offset, size);
        if (from >= to) continue;
        const at = gap.at + offset + from - gap.start;
        if (typeof piece === "string") found.push({ at, text: piece.slice(from, to) });
        else earlier.push({ at, start: piece[0] + from, length: to - from });
      }
      offset += size;
    }
    gaps = earlier;
  }
  for (const { at, start, length } of gaps) found.push({ at, text: base.slice(start, start + length) });
  return found
    .sort((one, other) => one.at - other.at)
    .map(({ text }) => text)
    .join("");
}
