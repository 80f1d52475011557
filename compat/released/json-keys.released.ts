import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { releaseCheckout } from "../../tools/release/builds.js";
import { readOtherReleases } from "../../tools/release/changes.js";
import { run } from "../../tools/release/run.js";
import { WORKSPACE_ROOT } from "../../tools/workspace.js";
import { type Printed, tour, WITHOUT_JSON } from "./json-tour.js";

const CLI = "apps/cli/dist/holdfast.js";
const USAGE_ERROR = 2;
/** A first run builds every release. */
const LONG = 1_200_000;

/** Each path in a value, and the type that it leads to. An object's `type` is in the path, so that kinds stay apart. */
function keysOf(value: unknown, path = ""): string[] {
  if (value === null) return [path];
  if (Array.isArray(value)) return [path, `${path}: array`, ...value.flatMap((item) => keysOf(item, `${path}[]`))];
  if (typeof value !== "object") return [path, `${path}: ${typeof value}`];
  const kind = "type" in value ? `(${value.type})` : "";
  return [path, ...Object.entries(value).flatMap(([key, item]) => keysOf(item, `${path}${kind}.${key}`))];
}

const keysIn = (step?: Printed): Set<string> => new Set(step?.lines.flatMap((line) => keysOf(line)));
const nameOf = ({ args }: Printed, index: number): string => `step ${index}, ${args.join(" ").slice(0, 60)}`;

let current: Printed[];
beforeAll(async () => {
  current = await tour(join(WORKSPACE_ROOT, CLI));
}, LONG);

test("each step of the tour exits as it should", () => {
  expect(current.filter(({ status, wanted }) => status !== wanted)).toEqual([]);
});

test("the tour has every command that the help lists", async () => {
  const help = await run(process.execPath, [CLI, "--help"]);
  const commands = help.match(/(?<=^ {2})(?!holdfast )[a-z]+( [a-z]+)?/gm) ?? [];
  expect(commands).toContain("daemon run");
  const toured = [...current.map(({ args }) => args.join(" ")), ...WITHOUT_JSON];
  const missing = commands.filter((name) => !toured.some((line) => `${line} `.startsWith(`${name} `)));
  expect(missing, "Give each a step in compat/released/json-tour.ts.").toEqual([]);
});

test.for(await readOtherReleases())("--json has every key that $name prints", { timeout: LONG }, async (release) => {
  const released = await tour(join(await releaseCheckout(release), CLI));
  const lost = released.flatMap((step, index) => {
    // The step is for a command or an option that came after this release.
    if (step.status === USAGE_ERROR && step.wanted !== USAGE_ERROR) return [];
    const kept = keysIn(current[index]);
    return [...keysIn(step)].filter((key) => !kept.has(key)).map((key) => `${nameOf(step, index)}: ${key}`);
  });
  expect(lost).toEqual([]);
});
