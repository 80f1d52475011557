import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { sandbox } from "./sandbox.js";

/** Makes a sandbox's project a repository, whose one commit has `a.txt`. */
export function withRepository<Box extends ReturnType<typeof sandbox>>(box: Box) {
  const { project, env } = box;
  const git = (...args) => execFileSync("git", args, { cwd: project, env, encoding: "utf8" });
  const write = (name, text) => writeFileSync(join(project, name), text);
  write("a.txt", "one\n");
  git("init", "--quiet", "--initial-branch=main");
  git("config", "user.name", "Test");
  git("config", "user.email", "test@example.com");
  git("add", ".");
  git("commit", "--quiet", "-m", "Begin");
  return { ...box, git, write, read: (name) => readFileSync(join(project, name), "latin1") };
}
