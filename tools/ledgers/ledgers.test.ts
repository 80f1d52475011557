import { expect, test } from "vitest";
import { checkChangesets } from "./changesets.js";
import { checkLedger, checkReleasedFeatures, parseLedger } from "./features.js";

const entry = (name, kind) =>
  `${name}: {kind: ${kind}, meaning: m, owner: sdk, firstVersion: 0.2.0, upstream: false, decision: retain, revisit: r, tests: {a.test.ts: [works]}}\n`;
const ledger = parseLedger(entry("t1", "token") + entry("t2", "token") + entry("c", "capability"));
const facts = {
  tokens: ["t1", "t2"],
  capabilities: ["c"],
  packages: ["sdk"],
  review: "| `t1` | retain |\n| `t2` | retain |\n| `c`  | retain |",
  readTest: () => 'test("works", () => {})',
};

test("a ledger that agrees with everything passes", () => {
  expect(checkLedger(ledger, facts)).toEqual([]);
  expect(checkReleasedFeatures(ledger.slice(0, 1), ledger, facts.tokens)).toEqual([]);
});

test.for([
  [{ tokens: ["t1", "t2", "t3"] }, "t3 is in the SDK's registry"],
  [{ tokens: ["t1"] }, "t2 is in the ledger, but not"],
  [{ capabilities: ["c", "d"] }, "d is in the daemon's offer"],
  [{ packages: [] }, "not a package"],
  [{ review: facts.review.replace("`c`  | retain", "`c` | adopt") }, "c: ledgers/upstream-review.md has no row"],
  [{ readTest: () => undefined }, 'runs no "works"'],
  [{ readTest: () => 'test.skip("works")' }, "switched off"],
  [{ readTest: () => 'test.skip.for([1])("works")' }, "switched off"],
  [{ readTest: () => 'test.skipIf(true)("works")' }, "switched off"],
  [{ readTest: () => 'test.runIf(false)("works")' }, "switched off"],
  [{ readTest: () => 'test("works", { skip: true }, () => {})' }, "switched off"],
  [{ readTest: () => '// test("works", () => {})' }, 'runs no "works"'],
  [{ readTest: () => 'const word = "works";' }, 'runs no "works"'],
])("a ledger that disagrees with %j fails", ([change, problem]) => {
  expect(checkLedger(ledger, { ...facts, ...change }).join("\n")).toContain(problem);
});

test("an entry with a bad field is refused by name", () => {
  expect(() => parseLedger(entry("t", "token").replace("retain", "maybe"))).toThrow("t needs decision");
});

test("a released token cannot go, move or change its meaning", () => {
  expect(checkReleasedFeatures(ledger, ledger.slice(1), ["t2"])).toContain("t1 was released, and cannot be removed.");
  expect(checkReleasedFeatures(ledger, ledger, ["t2", "t1"])).toHaveLength(1);
  expect(checkReleasedFeatures(ledger, ledger.with(0, { ...ledger[0], meaning: "other" }), facts.tokens)).toHaveLength(
    1,
  );
});

test("a changed report needs a changeset that names its package", () => {
  const released = new Map([["@holdfast/store", "export const A = 1;"]]);
  const changed = new Map([["@holdfast/store", "export const A = 1; export const B = 2;"]]);
  expect(checkChangesets(released, released, [])).toEqual([]);
  expect(
    checkChangesets(released, changed, ['---\n"@holdfast/cli": minor\n---\n"@holdfast/store": minor']),
  ).toHaveLength(1);
  expect(checkChangesets(released, changed, ['---\n"@holdfast/store": minor\n---\n'])).toEqual([]);
});
