import { mkdir } from "node:fs/promises";
import { createBranch } from "./branch.js";
import { isPresent, removeTree } from "./files.js";
import { Git } from "./git.js";
import { gitDirectory, readRecord, updateRecord } from "./record.js";
import type { Worktree } from "./types.js";

/** Makes what was planned. A whole worktree is left as it is, and a half-made one is made again. */
export async function createWorktree(worktree: Worktree): Promise<void> {
  const { path, branch, cwd, origin } = worktree;
  if ((await isPresent(path)) && !(await readRecord(worktree)).isPartial) return;
  await updateRecord(worktree, { isPartial: true });
  await removeTree(path);
  await removeTree(gitDirectory(worktree));
  await createBranch(worktree);
  // In two steps no post-checkout hook runs, whose failure would fail a worktree that is whole.
  await new Git(origin).run(["worktree", "add", "--quiet", "--no-checkout", "--", path, branch]);
  await Git.ofWorktree(worktree).run(["read-tree", "--reset", "-u", "--no-recurse-submodules", "HEAD"]);
  // The directory may hold nothing that git tracks.
  await mkdir(cwd, { recursive: true });
  await updateRecord(worktree, { isPartial: false });
}
