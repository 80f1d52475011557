// Stands in for `vitest` in the SDK's tests, and keeps them to be run again and again in one process.

import { format } from "node:util";

export { expect, vi } from "vitest";

type Body = () => unknown;

export const tests: { name: string; body: Body }[] = [];
const before: Body[] = [];
const after: Body[] = [];
let cleanups: Body[] = [];

function withEach(define: (name: string, body: Body) => void) {
  const each = (rows: unknown[]) => (name: string, body: (...values: unknown[]) => unknown) => {
    for (const [index, row] of rows.entries()) {
      define(`${name} [${index}]`, () => (rows.every(Array.isArray) ? body(...(row as unknown[])) : body(row)));
    }
  };
  return Object.assign(define, { each });
}

export const describe = withEach((_name, body) => body());
export const test = withEach((name, body) => tests.push({ name, body }));
export const beforeEach = (hook: Body) => before.push(hook);
export const afterEach = (hook: Body) => after.push(hook);
export const onTestFinished = (cleanup: Body) => cleanups.push(cleanup);

/** Time that the process spent waiting. Daemon and client are both in it, so a busy machine adds little to that. */
export const idleMs = () => performance.nodeTiming.idleTime;

/** Runs one test, and gives its first failure. It hangs if it waits for longer than `maxIdleMs`. */
export async function failureOf(body: Body, maxIdleMs: number): Promise<string | undefined> {
  let failure: string | undefined;
  let finish = () => {};
  const finished = new Promise<void>((resolve) => {
    finish = resolve;
  });
  const fail = (error: unknown) => {
    failure ??= format(error);
    finish();
  };
  const start = idleMs();
  const watchdog = setInterval(() => idleMs() - start > maxIdleMs && fail("It hangs."), 50);
  process.on("uncaughtException", fail).on("unhandledRejection", fail);
  cleanups = [];
  for (const hook of before) hook();
  Promise.resolve().then(body).then(finish, fail);
  await finished;
  clearInterval(watchdog);
  for (const hook of [...after, ...cleanups.reverse()]) await Promise.resolve().then(hook).catch(fail);
  // What the cleanup rejects belongs to this test.
  await new Promise(setImmediate);
  process.off("uncaughtException", fail).off("unhandledRejection", fail);
  return failure;
}
