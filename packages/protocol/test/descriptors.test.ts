import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CAPABILITIES, isOfferOnly, traitsOf } from "../src/index.js";

const ROOT = join(import.meta.dirname, "../../..");
const PARTS = {
  capability: "null",
  params: "fields({ activeSessionId: id })",
  result: "typeOf<string>()",
  effect: '"read"',
  answersLate: "false",
  actsOnConversation: "false",
};

const descriptor = (parts: Record<string, string>) =>
  `command({ ${Object.entries(parts).map((part) => part.join(": "))} });`;

test("a forgotten trait, a field with no check and a check of another type do not compile", () => {
  const valid = [descriptor(PARTS), "fieldsOf<{ a: string; b?: string }>({ a: id, b: optional(id) });"];
  const invalid = [
    ...Object.keys(PARTS).map((forgotten) =>
      descriptor(Object.fromEntries(Object.entries(PARTS).filter(([name]) => name !== forgotten))),
    ),
    "fieldsOf<{ a: string; b?: string }>({ a: id });",
    "fieldsOf<{ a: number }>({ a: id });",
    "fieldsOf<{ a: string }>({ a: optional(id) });",
  ];
  const imports = [
    'import { fields, fieldsOf, optional } from "../../packages/protocol/src/checks.js";',
    'import { id } from "../../packages/protocol/src/common-fields.js";',
    'import { command, typeOf } from "../../packages/protocol/src/descriptor.js";',
  ];
  mkdirSync(join(ROOT, ".cache"), { recursive: true });
  const directory = mkdtempSync(join(ROOT, ".cache/descriptors-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const lines = [...imports, ...valid, ...invalid];
  writeFileSync(join(directory, "cases.ts"), lines.join("\n"));
  writeFileSync(
    join(directory, "tsconfig.json"),
    JSON.stringify({
      extends: "../../tsconfig.json",
      compilerOptions: { rootDir: "../.." },
      include: ["cases.ts"],
      exclude: [],
    }),
  );

  const { stdout } = spawnSync(join(ROOT, "node_modules/.bin/tsc"), ["-p", directory], { encoding: "utf8" });
  const refused = [...stdout.matchAll(/cases\.ts\((\d+),/g)].map(([, line]) => lines[Number(line) - 1]);
  expect([...new Set(refused)]).toEqual(invalid);
});

test.each([
  ["search_logs", { capability: "upkeep_v1", effect: "read", answersLate: true }],
  ["steer", { capability: null, effect: "prompt", actsOnConversation: true }],
  ["get_available_models", { effect: "read", answersLate: false }],
  ["compact", { effect: "unjournaled", actsOnConversation: false }],
  ["constructor", { capability: null, effect: "unjournaled" }],
])("%s has traits, whether or not this release has the command", (type, traits) => {
  expect(traitsOf(type)).toMatchObject(traits);
});

test("a command's capability is offered, and needs only the offer unless an attach negotiates it", () => {
  expect(CAPABILITIES).toEqual(expect.arrayContaining(["attach_snapshot", "acp_updates_v1", "upkeep_v1"]));
  const names = ["upkeep_v1", "acp_updates_v1", "correlated_prompt_lifecycle_v1", "extension_ui", "time_travel"];
  expect(names.filter(isOfferOnly)).toEqual(["upkeep_v1"]);
});
