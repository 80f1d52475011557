import { readFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { unlessMissing } from "../missing.js";
import { releaseCheckout } from "./advance.js";
import { branchRef, clearBranchLocks, ownsBranch } from "./branch.js";
import { resolveCommit } from "./checkout.js";
import { isPresent, removeTree } from "./files.js";
import { Git } from "./git.js";
import { gitDirectory, removeRecord, updateRecord } from "./record.js";
import type { Worktree } from "./types.js";

/** Removes the worktree and its branch, merged or not. A branch that someone else made or has checked out stays. */
export async function removeWorktree(worktree: Worktree): Promise<void> {
  await unlessMissing(updateRecord(worktree, { isPartial: true }));
  await removeTree(worktree.path);
  if ((await hasRepository(worktree)) && !(await wasMoved(worktree))) {
    await releaseCheckout(worktree);
    await removeBranch(worktree);
    // `git worktree prune` would also forget the user's own worktrees on a disk that is not mounted.
    await removeTree(gitDirectory(worktree));
  }
  await removeRecord(worktree);
}

async function removeBranch(worktree: Worktree): Promise<void> {
  const git = Git.ofRepository(worktree);
  const exists = await resolveCommit(git, branchRef(worktree));
  if (exists && (!(await ownsBranch(worktree)) || (await isCheckedOutElsewhere(worktree)))) return;
  await clearBranchLocks(worktree);
  if (exists) await git.run(["update-ref", "-d", branchRef(worktree)]);
}

export function hasRepository({ repository }: Worktree): Promise<boolean> {
  return isPresent(join(repository, "HEAD"));
}

/** After `git worktree move`, it is the user's. */
async function wasMoved(worktree: Worktree): Promise<boolean> {
  const link = (await unlessMissing(readFile(join(gitDirectory(worktree), "gitdir"), "utf8")))?.trimEnd();
  if (!link) return false;
  const file = resolve(gitDirectory(worktree), link);
  return dirname(file) !== worktree.path && isPresent(file);
}

async function isCheckedOutElsewhere(worktree: Worktree): Promise<boolean> {
  // A half-made worktree can fail this, and then nothing can have been checked out since.
  const list = (await Git.ofRepository(worktree).query(["worktree", "list", "--porcelain"])) ?? "";
  return list.split("\n\n").some((entry) => {
    return (
      entry.split("\n").includes(`branch ${branchRef(worktree)}`) && !entry.startsWith(`worktree ${worktree.path}\n`)
    );
  });
}
