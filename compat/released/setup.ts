/** Runs before each released test file, and applies the exceptions to it. */
import { beforeAll, beforeEach, inject, type RunnerTask, type RunnerTestCase } from "vitest";
import type { Exception } from "./exceptions.js";

declare module "vitest" {
  interface ProvidedContext {
    exceptions: { path: string; outdated: Exception[]; notBehaviour: Exception[] };
  }
}

const { path, outdated, notBehaviour } = inject("exceptions");

function titleOf({ suite, name }: RunnerTask): string {
  return suite ? `${titleOf(suite)} > ${name}` : name;
}

function testsOf(task: RunnerTask): RunnerTestCase[] {
  return task.type === "test" ? [task] : task.tasks.flatMap(testsOf);
}

// biome-ignore lint/correctness/noEmptyPattern: vitest reads the fixtures that a hook needs from this pattern.
beforeAll(({}, suite) => {
  const titles = testsOf(suite).map(titleOf);
  for (const { file, test } of outdated) {
    if (file === suite.name && !titles.includes(test)) {
      throw new Error(`${path} lists "${test}", which is not in ${file}. Correct the entry, or remove it.`);
    }
  }
});

beforeEach(({ task, skip }) => {
  const isThis = ({ file, test }: Exception): boolean => file === task.file.name && test === titleOf(task);
  const unrun = notBehaviour.find(isThis);
  if (unrun) skip(unrun.reason);
  // For internals.cjs, which Node loads outside vitest's modules.
  Object.assign(globalThis, { skipReleasedTest: skip });
  // Vitest then turns a failure into a pass, and a pass into "Expect test to fail".
  if (outdated.some(isThis)) Object.assign(task, { fails: true });
});
