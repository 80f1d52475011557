import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeFrame, FrameSplitter, nestsDeeperThan } from "../src/index.js";

const OVERSIZE = Symbol("oversize");

function split(maxFrameBytes: number, chunks: Buffer[]) {
  const seen: (string | symbol)[] = [];
  const splitter = new FrameSplitter(maxFrameBytes, {
    onFrame: (text) => seen.push(text),
    onOversize: () => seen.push(OVERSIZE),
  });
  for (const chunk of chunks) splitter.push(chunk);
  return seen;
}

test("the frames do not depend on how the bytes are cut", () => {
  const line = fc.string({ unit: fc.constantFrom("a", "é", "😀", "\u2028", "\0", '"'), maxLength: 12 });
  fc.assert(
    fc.property(fc.array(line), fc.array(fc.nat(200)), fc.integer({ min: 1, max: 30 }), (lines, cuts, limit) => {
      const bytes = Buffer.from(lines.map((text) => `${text}\n`).join(""));
      const edges = [0, ...cuts.sort((a, b) => a - b)];
      const chunks = edges.map((edge, index) => bytes.subarray(edge, edges[index + 1]));
      const expected = lines.filter(Boolean).map((text) => (Buffer.byteLength(text) > limit ? OVERSIZE : text));
      expect(split(limit, chunks)).toEqual(expected);
    }),
    { seed: 7, numRuns: 500 },
  );
});

test("a frame past the limit is reported once, before its newline comes", () => {
  expect(split(4, [Buffer.from("1234")])).toEqual([]);
  expect(split(4, [Buffer.from("1234"), Buffer.from("5"), Buffer.from("67890")])).toEqual([OVERSIZE]);
});

test("a frame with a newline in its text stays one frame", () => {
  expect(split(100, [Buffer.from(encodeFrame({ text: "a\nb" }))])).toEqual(['{"text":"a\\nb"}']);
});

test("the depth of JSON text is that of its value, whatever its strings hold", () => {
  const depthOf = (value: unknown): number =>
    typeof value === "object" && value !== null ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;
  const value = fc.jsonValue({ stringUnit: fc.constantFrom("[", "{", "}", '"', "\\") });
  fc.assert(
    fc.property(value, fc.nat(4), (json, limit) => {
      expect(nestsDeeperThan(JSON.stringify(json), limit)).toBe(depthOf(json) > limit);
    }),
    { seed: 7, numRuns: 500 },
  );
});
