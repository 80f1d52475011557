import { parseDuration } from "@holdfast/config";
import { expect, test } from "vitest";
import { parseDurationMs, parseParkAfterMs } from "../../apps/cli/src/command-line/values.js";

test.each([
  ["90s", 90_000],
  [".5s", 500],
  ["5m", 300_000],
  ["1.5h", 5_400_000],
  ["2d", 172_800_000],
  ["1w", 604_800_000],
])("%s means the same to every option", (text, ms) => {
  const all = [parseDurationMs("timeout", text), parseParkAfterMs(text), parseDuration(text, { needsUnit: true })];
  expect(all).toEqual([ms, ms, ms]);
});

test("a bare number is seconds, except where it needs a unit", () => {
  expect([parseDurationMs("timeout", "30"), parseParkAfterMs("30")]).toEqual([30_000, 30_000]);
  expect(["30", "0"].map((text) => parseDuration(text, { needsUnit: true }))).toEqual([undefined, 0]);
});

test("only parking can be turned off, and no timer is set past what it can hold", () => {
  expect(["0", "never"].map(parseParkAfterMs)).toEqual([0, 0]);
  for (const text of ["0", "0m", "never", "4w"]) expect(() => parseDurationMs("timeout", text)).toThrow("--timeout");
  expect(() => parseParkAfterMs("4w")).toThrow("up to 24d");
});

test.each(["", "m", "-1", "1e3", "5 m", "1y", "1h30m", "9".repeat(20)])("%j is no duration", (text) => {
  expect(parseDuration(text)).toBeUndefined();
});
