import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { loadConfig, trustFile, worktreeOptions } from "@holdfast/config";
import { expect, onTestFinished, test } from "vitest";

function project() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "config-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const write = (path: string, content: object) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), JSON.stringify(content));
    return join(root, path);
  };
  mkdirSync(join(root, "repo/.git"), { recursive: true });
  return { root, write, context: { home: join(root, "home"), env: { HOME: root } } };
}

test("the worktree keys need consent, are shown by it, and begin at their file", async () => {
  const { write, context } = project();
  const file = write("repo/my app/.holdfast.json", { worktree: { copy: [".env*", "../certs/"], setup: "npm ci" } });
  await expect(loadConfig(context, dirname(file))).rejects.toMatchObject({ code: "untrusted_file" });
  const [copy, setup] = [["my app/.env*", "certs"], "cd './my app' || exit; npm ci"];
  const allows = ["worktree copy: my app/.env*", "worktree copy: certs", `worktree setup: ${setup}`];
  expect(await trustFile(context, file)).toEqual([{ file, allows }]);
  const { worktree } = await loadConfig(context, dirname(file));
  expect(worktreeOptions(worktree, true)).toEqual({ copy, setup });
  expect(worktreeOptions(worktree, { base: "v1", setup: "" })).toEqual({ base: "v1", copy, setup: "" });
  expect(worktreeOptions(worktree, false)).toBeUndefined();
});

test("a path that leaves the checkout is refused, and so is the key in the user's file", async () => {
  const { write, context } = project();
  for (const entry of ["../x", "~/x", "/x", ".", ".git/config", "a/../../x"]) {
    const file = write("repo/.holdfast.json", { worktree: { copy: [entry] } });
    await expect(trustFile(context, file), entry).rejects.toThrow("worktree.copy.0: must be inside the checkout");
  }
  write(".config/holdfast/config.json", { worktree: {} });
  await expect(loadConfig(context)).rejects.toThrow("worktree: belongs to one project");
});
