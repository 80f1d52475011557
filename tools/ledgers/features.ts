import { parse } from "yaml";
import { scanTestFile } from "./test-file.js";

/** One token or capability in `ledgers/features.yaml`. */
export interface Feature {
  name: string;
  kind: "token" | "capability";
  meaning: string;
  owner: string;
  firstVersion: string;
  upstream: boolean;
  decision: "retain" | "adopt" | "retire";
  revisit: string;
  /** Test titles, by file. */
  tests: Record<string, string[]>;
}

/** What the ledger must agree with. */
export interface Facts {
  tokens: readonly string[];
  capabilities: readonly string[];
  packages: readonly string[];
  review: string;
  /** A test file's text, if `npm test` runs a file of that name. */
  readTest(file: string): string | undefined;
}

const isText = (value: unknown): boolean => typeof value === "string" && value.trim() !== "";
const FIELDS: Record<Exclude<keyof Feature, "name">, [expected: string, holds: (value: unknown) => boolean]> = {
  kind: ["token or capability", (value) => value === "token" || value === "capability"],
  meaning: ["text", isText],
  owner: ["a package's name", isText],
  firstVersion: ["a version", (value) => /^\d+\.\d+\.\d+$/.test(String(value))],
  upstream: ["true or false", (value) => typeof value === "boolean"],
  decision: ["retain, adopt or retire", (value) => ["retain", "adopt", "retire"].includes(value as string)],
  revisit: ["text", isText],
  tests: [
    "at least one file, each with a list of titles",
    (value) => {
      const lists = Object.values(value ?? {});
      return (
        lists.length > 0 && lists.every((titles) => Array.isArray(titles) && titles.length > 0 && titles.every(isText))
      );
    },
  ],
};

export function parseLedger(text: string): Feature[] {
  return Object.entries((parse(text) ?? {}) as Record<string, Record<string, unknown> | null>).map(([name, entry]) => {
    for (const [field, [expected, holds]] of Object.entries(FIELDS)) {
      if (!holds(entry?.[field])) throw new Error(`ledgers/features.yaml: ${name} needs ${field}: ${expected}.`);
    }
    return { name, ...entry } as Feature;
  });
}

/** Where the ledger, the registry, the daemon's offer, the review and the tests disagree. */
export function checkLedger(ledger: readonly Feature[], facts: Facts): string[] {
  const problems: string[] = [];
  const sources = [
    ["token", facts.tokens, "the SDK's registry"],
    ["capability", facts.capabilities, "the daemon's offer"],
  ] as const;
  for (const [kind, names, source] of sources) {
    const listed = ledger.filter((feature) => feature.kind === kind).map(({ name }) => name);
    for (const name of names)
      if (!listed.includes(name)) problems.push(`${name} is in ${source}, but is no ${kind} in the ledger.`);
    for (const name of listed)
      if (!names.includes(name)) problems.push(`${name} is in the ledger, but not in ${source}.`);
  }
  for (const { name, owner, decision, tests } of ledger) {
    if (!facts.packages.includes(owner)) problems.push(`${name}: its owner ${owner} is not a package.`);
    if (!new RegExp(`^\\| \`${name}\` +\\| ${decision} +\\|`, "m").test(facts.review)) {
      problems.push(`${name}: ledgers/upstream-review.md has no row with its decision, ${decision}.`);
    }
    for (const [file, titles] of Object.entries(tests)) {
      const declared = scanTestFile(facts.readTest(file) ?? "");
      if (declared.hasSwitch) problems.push(`${name}: ${file} has tests that are switched off.`);
      for (const title of titles) {
        if (!declared.titles.has(title)) problems.push(`${name}: npm test runs no "${title}" in ${file}.`);
      }
    }
  }
  return problems;
}

/** What a release promised of tokens and capabilities, and no longer holds. A retired one is still kept. */
export function checkReleasedFeatures(
  released: readonly Feature[],
  ledger: readonly Feature[],
  tokens: readonly string[],
): string[] {
  const problems = released.flatMap((was) => {
    const now = ledger.find(({ name }) => name === was.name);
    if (!now) return `${was.name} was released, and cannot be removed.`;
    const changed = (["kind", "meaning", "firstVersion"] as const).filter((field) => now[field] !== was[field]);
    return changed.map((field) => `${was.name} was released, so its ${field} cannot change. Add a new name instead.`);
  });
  const order = released.filter(({ kind }) => kind === "token").map(({ name }) => name);
  if (order.some((name, index) => tokens[index] !== name))
    problems.push("The registry must begin with the released tokens, in their order.");
  return problems;
}
