import { execFileSync } from "node:child_process";
import { isProcessRunning } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { releaseDirectory } from "../../tools/release/builds.js";
import { readOtherReleases } from "../../tools/release/changes.js";
import { rig } from "./rig.js";

test.for([["the current build"], ...(await readOtherReleases()).map((release) => [release.name, release])])(
  "a deploy in a copy of a home leaves the original's daemon running, if that is %s",
  // A first run builds the release.
  { timeout: 1_200_000 },
  async ([, release]) => {
    const [original, copy] = [rig(), rig()];
    await original.promote(release ? await releaseDirectory(release) : original.release("first"));
    const pid = original.daemonPid();
    execFileSync("cp", ["-a", original.home, copy.home]);
    await copy.promote(copy.release("second"));
    expect(isProcessRunning(pid)).toBe(true);
    expect(copy.daemonPid()).not.toBe(pid);
  },
);
