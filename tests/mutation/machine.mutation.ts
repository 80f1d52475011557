import { beforeAll, expect, inject, test } from "vitest";
import { failureOf, idleMs, tests } from "./suite.js";
import { SURVIVORS } from "./survivors.js";
import { activate, callCount, mutants } from "./switch.js";

const HANG_MS = 200;
const BASELINE_HANG_MS = 30_000;
/** Far above what the true source needs, so that only an endless loop gets there. */
const callLimitOf = (calls: number) => 20_000 + 20 * calls;

// These need nothing but the scripted daemon, which runs in this process.
for (const load of Object.values(import.meta.glob("../sdk/{rules-*,machine-*,connection,recovery}.test.ts")))
  await load();

/** The tests as they ran on the true source. */
const baseline: { body: () => unknown; reached: ReadonlySet<string>; maxIdleMs: number; calls: number }[] = [];

beforeAll(async () => {
  for (const { name, body } of tests) {
    const idleBefore = idleMs();
    const reached = activate();
    expect(await failureOf(body, BASELINE_HANG_MS), name).toBeUndefined();
    baseline.push({
      body,
      reached,
      maxIdleMs: HANG_MS + 2 * (idleMs() - idleBefore),
      calls: callCount(),
    });
  }
  baseline.sort((one, other) => one.calls - other.calls);
});

async function isKilled(mutant: string): Promise<boolean> {
  for (const candidate of baseline.filter(({ reached }) => reached.has(mutant))) {
    const failsWith = async (active: string | undefined) => {
      activate(active, callLimitOf(candidate.calls));
      return (await failureOf(candidate.body, candidate.maxIdleMs)) !== undefined;
    };
    // Neither bad luck nor the remains of an earlier failure may count as a kill.
    if ((await failsWith(mutant)) && !(await failsWith(undefined)) && (await failsWith(mutant))) {
      // Neighbouring mutants tend to fall to the same test.
      baseline.unshift(...baseline.splice(baseline.indexOf(candidate), 1));
      return true;
    }
  }
  return false;
}

const excused = Object.values(SURVIVORS).flat();

test("every listed file has mutants", () => {
  expect(new Set(mutants.map((name) => name.split(" ")[0]))).toEqual(new Set(inject("mutatedFiles")));
});

test("every reason is for a mutant that still exists", () => {
  expect(excused.filter((name) => !mutants.includes(name))).toEqual([]);
});

for (const mutant of mutants) {
  test(mutant, async () => {
    if (excused.includes(mutant)) expect(await isKilled(mutant), "A test kills it now: remove its reason.").toBe(false);
    else expect(await isKilled(mutant), "It survives: add a test, or a reason to survivors.ts.").toBe(true);
  });
}
