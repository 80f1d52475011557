/** Work is done on a copy of an index, so that a kill leaves the real one whole, and none of git's locks on it. */
import { randomUUID } from "node:crypto";
import { copyFile, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { unlessMissing } from "../missing.js";
import type { Git } from "./git.js";
import { gitDirectory } from "./record.js";
import type { Worktree } from "./types.js";

/** The copy begins as `source`, or empty. One that a kill leaves behind goes with the worktree. */
export async function withScratchIndex<Result>(
  worktree: Worktree,
  git: Git,
  source: string | undefined,
  use: (git: Git, index: string) => Promise<Result>,
): Promise<Result> {
  const index = join(gitDirectory(worktree), `holdfast-index-${randomUUID()}`);
  try {
    const stats = source && (await unlessMissing(stat(source)));
    if (stats) {
      await copyFile(source, index);
      // Git distrusts the recorded state of files that are no older than the index, so the copy must not look newer.
      const seconds = Math.floor(stats.mtimeMs / 1000);
      await utimes(index, seconds, seconds);
    }
    return await use(git.withIndex(index), index);
  } finally {
    await rm(index, { force: true });
  }
}
