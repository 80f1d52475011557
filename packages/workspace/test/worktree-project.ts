import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { createWorktree, mergeWorktree, planWorktree, type Worktree } from "../src/index.js";

/** A directory, with ways to use it as its user would. Holdfast's own git has no identity there. */
export function place(path: string) {
  const identity = ["-c", "user.name=User", "-c", "user.email=user@example.com"];
  const git = (...args: string[]) =>
    execFileSync("git", [...identity, ...args], { cwd: path, encoding: "utf8", stdio: "pipe" }).trimEnd();
  const write = (files: Record<string, string>) => {
    for (const [file, text] of Object.entries(files)) {
      mkdirSync(dirname(join(path, file)), { recursive: true });
      writeFileSync(join(path, file), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
    }
  };
  const commit = (files: Record<string, string>, message = "Change") => {
    write(files);
    git("add", "--force", "--", ...Object.keys(files));
    git("commit", "-qm", message);
  };
  const read = (file: string) => readFileSync(join(path, file), "utf8");
  return { path, git, write, commit, read, status: () => git("status", "--porcelain", "-uall") };
}

export function project(files: Record<string, string> = { "a.txt": "a\n", "b.txt": "b\n" }) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "worktrees-")));
  vi.stubEnv("HOME", root);
  vi.stubEnv("XDG_CONFIG_HOME", root);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(root, { recursive: true, force: true });
  });
  place(root).write({ ".gitconfig": "[user]\nuseConfigOnly = true\n" });
  place(root).git("init", "-qb", "main", "my repo");
  const origin = place(join(root, "my repo"));
  if (Object.keys(files).length > 0) origin.commit(files);
  const plan = (request = {}) =>
    planWorktree({ cwd: origin.path, directory: join(root, "worktrees"), name: "task", ...request });
  const open = async (request = {}) => {
    const worktree = await plan(request);
    await createWorktree(worktree);
    return { worktree, agent: place(worktree.path) };
  };
  return { root, origin, plan, open };
}

export function merge(worktree: Worktree, dryRun = false) {
  return mergeWorktree(worktree, { message: "Do the task", dryRun });
}
