import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { configured } from "./configured.js";

test("--cwd means the same session as being there, and never another directory's", async () => {
  const { run, root } = configured();
  const other = join(root, "other");
  mkdirSync(other);
  symlinkSync(other, join(root, "link"));
  await run(["prompt", "--cwd", "../link", "x=kept"]);
  expect((await run(["prompt", "echo $x $PWD"], { cwd: other })).stdout).toBe(`kept ${other}\n`);
  await run(["open", "here"]);
  expect(await run(["prompt", "-s", "here", "--cwd", other, "pwd"])).toMatchObject({ code: 2, stdout: "" });
  expect((await run(["open", "--cwd", "nowhere"])).stderr).toContain("nowhere is not a directory");
});

test("a --cwd that does not exist is not blamed on the session's directory", async () => {
  const { run } = configured();
  await run(["open", "s"]);
  const { stderr } = await run(["attach", "s", "--cwd", "/nonexistent"]);
  expect(stderr).toMatch(/^holdfast: \/nonexistent is not a directory.*\n$/);
});
