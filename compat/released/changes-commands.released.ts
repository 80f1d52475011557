import { join } from "node:path";
import { expect, test } from "vitest";
import { withRepository } from "../../tests/cli/repository.js";
import { sandbox } from "../../tests/cli/sandbox.js";
import { releaseCheckout } from "../../tools/release/builds.js";
import { readReleases } from "../../tools/release/releases.js";

/** A first run builds every release. */
const LONG = 1_200_000;

test("on 0.2.0's daemon, diff, undo and worktrees are refused as too new", { timeout: LONG }, async () => {
  const checkout = await releaseCheckout(readReleases().find(({ name }) => name === "0.2.0"));
  const { node, run, json } = withRepository(sandbox());
  await node([join(checkout, "apps/cli/dist/holdfast.js"), "daemon", "start"]).done;
  const turn = await run(["prompt", "-s", "s", "--agent", "shell", "--no-snapshots", "echo two > a.txt"]);
  expect(turn).toEqual({ code: 0, stdout: "", stderr: "" });
  expect((await run(["log", "s"])).stderr).toContain("[turn 1]");
  for (const line of ["diff s", "undo s", "merge s", "discard s", "open w --worktree"]) {
    const stderr = expect.stringMatching(/too old for diffs, undo and worktrees.*holdfast daemon stop/s);
    expect(await run(line.split(" ")), line).toMatchObject({ code: 7, stderr });
  }
  expect(await json(["ls"])).toMatchObject([{ name: "s", state: "idle" }]);
});
