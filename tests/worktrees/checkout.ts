import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** A repository with one commit of the file `shared`, and a directory beside it for a test's own files. */
export function checkout() {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "holdfast-checkout-")));
  onTestFinished(() => rmSync(scratch, { recursive: true, force: true }));
  const root = join(scratch, "repo");
  const env = { PATH: process.env.PATH };
  const git = (...args: string[]) => execFileSync("git", ["-C", root, ...args], { env, encoding: "utf8" }).trim();
  execFileSync("git", ["init", "-q", "-b", "main", root], { env });
  git("config", "user.name", "Test");
  git("config", "user.email", "test@example.com");
  writeFileSync(join(root, "shared"), "base\n");
  git("add", ".");
  git("commit", "-qm", "Begin");
  return {
    root,
    scratch,
    git,
    read: (path: string) => readFileSync(join(root, path), "utf8"),
    branches: () => git("branch", "--format=%(refname:short)").split("\n"),
  };
}
