import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { git, run } from "./run.js";

/** Exports a commit of this repository into `directory` and builds it there, with the tools that it pins. */
export async function buildCommit(commit: string, directory: string): Promise<void> {
  await git("cat-file", "-e", `${commit}^{commit}`).catch(() => {
    throw new Error(`This clone does not have the commit ${commit}. If it is shallow, run: git fetch --unshallow`);
  });
  mkdirSync(directory, { recursive: true });
  const archive = join(directory, "source.tar");
  await git("archive", "--output", archive, commit);
  await run("tar", ["-xf", archive], directory);
  rmSync(archive);
  await run("npm", ["run", "--silent", "build"], directory);
}
