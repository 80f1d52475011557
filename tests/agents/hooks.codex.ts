import { join } from "node:path";
import { expect, test } from "vitest";
import { rigWithHooks, sessionsAfterHostedTurn, startCli, story } from "./hooks-rig.js";

test("hooks record a failed turn, an interrupted one and an edit, by hooks that stay trusted", async () => {
  const rig = await rigWithHooks("codex");
  await rig.holdfast("hooks", "install", "codex");
  const exec = (...args) => startCli(rig, ["exec", "--skip-git-repo-check", "-s", "danger-full-access", ...args]);
  await exec("one @@fail 400").end();
  const interrupted = exec("resume", "--last", "two @@gate held");
  interrupted.child.stdin.end();
  await rig.models.reached("held");
  interrupted.child.kill("SIGINT");
  await interrupted.end();
  await exec("resume", "--last", String.raw`three @@patch *** Begin Patch\n*** Add File: a\n+x\n*** End Patch`).end();
  expect(await story(rig)).toEqual(["one", "failed", "two", "cancelled", "three", join(rig.project, "a"), "done"]);
});

test("its hooks make no second session under Holdfast", async () => {
  expect(await sessionsAfterHostedTurn("codex")).toEqual(["a"]);
});
