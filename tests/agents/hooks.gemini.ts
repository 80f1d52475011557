import { join } from "node:path";
import { expect, test } from "vitest";
import { rigWithHooks, sessionsAfterHostedTurn, startCli, story } from "./hooks-rig.js";

test("hooks record a turn with an edit", async () => {
  const rig = await rigWithHooks("gemini");
  const prompt = 'one @@call write_file {"file_path":"a","content":"x"} @@say Written.';
  await startCli(rig, ["--approval-mode", "auto_edit", "-p", prompt]).end();
  expect(await story(rig)).toEqual(["one", join(rig.project, "a"), "done"]);
});

test("its hooks make no second session under Holdfast", async () => {
  expect(await sessionsAfterHostedTurn("gemini")).toEqual(["a"]);
});
