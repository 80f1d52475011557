import { expect, test } from "vitest";
import { brokenPromises } from "./api-facts.js";
import { checkLedger, checkReleasedFeatures, parseLedger } from "./features.js";
import { checkChangesets, checkReleasedApi } from "./released-api.js";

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

const REPORT = `\`\`\`ts
export class Client extends Base {
    constructor(path: string);
    // (undocumented)
    close(): void;
}
export interface OpenOptions { name?: string; }
export type Event = { type: "a"; size: number } | { type: "b"; size: number };
export type ListParams = Record<never, never>;
export const TOKENS: readonly ["x"];
export const NAME = "v1";
export const MESSAGES: { readonly lost: "It was lost." };
export function open(options: OpenOptions): Promise<Client>;
export { Other }
\`\`\``;

test.for([
  ["path: string", "path: string | URL, options?: object"],
  ["close(): void;", "close(): void; open(): void;"],
  ["name?: string;", "name?: string; cwd?: string;"],
  ['| { type: "b"', '| { type: "c" } | { type: "b"'],
  ['["x"]', '["x", "y"]'],
  ["Record<never, never>", "{ all?: boolean }"],
  ["It was lost.", "It was lost for good."],
  ["options: OpenOptions", "options?: OpenOptions"],
])("changing %s to %s breaks no promise", ([from, to]) => {
  expect(REPORT).toContain(from);
  expect(brokenPromises(REPORT, REPORT.replace(from, to))).toEqual([]);
});

test.for([
  ["export class", "class"],
  [" extends Base", ""],
  ["path: string", "path: number"],
  ["path: string", "path: string, more: string"],
  ["close(): void;", ""],
  ["name?: string;", "name: string;"],
  ["name?: string;", "name?: string; cwd: string;"],
  ['"b"; size: number', '"b"'],
  ['["x"]', '["y", "x"]'],
  ['"v1"', '"v2"'],
  ["Record<never, never>", "{ all: boolean }"],
  ["readonly lost", "readonly gone"],
  ["Promise<Client>", "Client"],
  ["export { Other }", ""],
  ["close(): void;", "protected close(): void;"],
  ["constructor(", "private constructor("],
  ["interface OpenOptions", "interface OpenOptions<Required>"],
])("changing %s to %s breaks a promise", ([from, to]) => {
  expect(brokenPromises(REPORT, REPORT.replace(from, to))).not.toEqual([]);
});

test("a released package cannot go, and a changed report needs a changeset that names it", () => {
  const released = new Map([["@holdfast/store", REPORT]]);
  expect(checkReleasedApi("0.2.0", released, new Map())).not.toEqual([]);
  const changed = new Map([["@holdfast/store", `${REPORT} `]]);
  expect(checkChangesets(released, released, [])).toEqual([]);
  expect(
    checkChangesets(released, changed, ['---\n"@holdfast/cli": minor\n---\n"@holdfast/store": minor']),
  ).toHaveLength(1);
  expect(checkChangesets(released, changed, ['---\n"@holdfast/store": minor\n---\n'])).toEqual([]);
});
