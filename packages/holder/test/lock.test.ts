import { statSync } from "node:fs";
import { join } from "node:path";
import { endProcessGroup, tryLock } from "@holdfast/holder";
import { expect, test } from "vitest";
import { isRunning, running, scratch, until } from "./support.js";

test("a lock is exclusive until released, and its private file stays", () => {
  const { leasePath } = scratch();
  const first = tryLock(leasePath);
  expect(tryLock(leasePath)).toBeUndefined();
  first?.release();
  const second = tryLock(leasePath);
  expect(second).toBeDefined();
  first?.release();
  expect(tryLock(leasePath)).toBeUndefined();
  second?.release();
  expect(statSync(leasePath).mode & 0o777).toBe(0o600);
});

test("an I/O error is not taken for a held lock", () => {
  expect(() => tryLock(join(scratch().home, "missing", "lease"))).toThrow(/ENOENT/);
});

test("the lease lasts through SIGSTOP, and dies with its holder though the agent lives", async () => {
  const { holder, agent, isClosed } = await running("exec sleep 600");
  process.kill(holder.identity.pid, "SIGSTOP");
  expect(tryLock(holder.leasePath)).toBeUndefined();
  process.kill(holder.identity.pid, "SIGKILL");
  await endProcessGroup(holder.identity, 0);
  const lease = tryLock(holder.leasePath);
  expect(lease).toBeDefined();
  lease?.release();
  expect(isRunning(agent.pid)).toBe(true);
  await until(isClosed);
});
