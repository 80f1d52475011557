import { execFileSync } from "node:child_process";
import { isProcessRunning } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { rig } from "./rig.js";

test("a deploy in a copy of a home leaves the original's daemon running", async () => {
  const [original, copy] = [rig(), rig()];
  await original.promote(original.release("first"));
  const pid = original.daemonPid();
  execFileSync("cp", ["-a", original.home, copy.home]);
  await copy.promote(copy.release("second"));
  expect(isProcessRunning(pid)).toBe(true);
  expect(copy.daemonPid()).not.toBe(pid);
});
