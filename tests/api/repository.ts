import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

export function scratchDirectory() {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "holdfast-changes-")));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

/** A git work tree with no commit, and one file. */
export function scratchRepository() {
  const cwd = scratchDirectory();
  execFileSync("git", ["init", "--quiet"], { cwd, env: { PATH: process.env.PATH } });
  const write = (name: string, text = `${name}\n`) => writeFileSync(join(cwd, name), text);
  write("kept");
  return { cwd, write };
}

export function snapshotBytes(home: string) {
  const directory = join(home, "snapshots");
  const stats = readdirSync(directory, { recursive: true }).map((name) => statSync(join(directory, String(name))));
  return stats.reduce((sum, each) => sum + (each.isFile() ? each.size : 0), 0);
}

/** The changed paths, or why they are unknown. */
export const pathsOf = (changes) => changes?.files?.map(({ path }) => path) ?? changes?.cause;
