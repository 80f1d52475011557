import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { git, run } from "./run.js";

/** Writes the files of a commit of this repository into `directory`: all, or those that git's `pathspecs` match. */
export async function exportCommit(commit: string, directory: string, pathspecs: string[] = []): Promise<void> {
  await git("cat-file", "-e", `${commit}^{commit}`).catch(() => {
    throw new Error(`This clone does not have the commit ${commit}. If it is shallow, run: git fetch --unshallow`);
  });
  mkdirSync(directory, { recursive: true });
  const archive = join(directory, "source.tar");
  await git("archive", "--output", archive, commit, "--", ...pathspecs);
  await run("tar", ["-xf", archive], directory);
  rmSync(archive);
}

/** Exports a commit of this repository into `directory` and builds it there, with the tools that it pins. */
export async function buildCommit(commit: string, directory: string): Promise<void> {
  await exportCommit(commit, directory);
  const flags = existsSync(join(directory, "packages/temporal")) ? ["--", "--temporal"] : [];
  await run("npm", ["run", "--silent", "build", ...flags], directory);
}
