/** A worktree's branch. The first entry of its reflog proves that the user did not make it. */
import { rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { unlessMissing } from "../missing.js";
import { currentBranch, resolveCommit } from "./checkout.js";
import { Git } from "./git.js";
import { gitDirectory, ownerMark } from "./record.js";
import { type Worktree, WorktreeError } from "./types.js";

const LOCK_PAIR_MS = 5000;

export function branchRef({ branch }: Worktree): string {
  return `refs/heads/${branch}`;
}

export async function createBranch(worktree: Worktree): Promise<void> {
  const git = Git.ofRepository(worktree);
  const ref = branchRef(worktree);
  if (await resolveCommit(git, ref)) {
    if ((await reflog(worktree)).includes(ownerMark(worktree))) return;
    throw new WorktreeError("branch_taken", `Someone else has just made the branch ${worktree.branch}. Try again.`);
  }
  await clearBranchLocks(worktree);
  await git.run(["update-ref", "--create-reflog", "-m", ownerMark(worktree), ref, worktree.base, ""]);
}

/** Whether the branch is there, and is still the one that was made for the worktree. */
export async function ownsBranch(worktree: Worktree): Promise<boolean> {
  const git = Git.ofRepository(worktree);
  if (!(await resolveCommit(git, branchRef(worktree)))) return false;
  const entries = await reflog(worktree);
  if (entries.includes(ownerMark(worktree))) return true;
  // Reflogs expire. Then it is enough that the worktree is on the branch, and that nobody is known to have made it anew.
  const head = await currentBranch(Git.ofHead(worktree));
  return (
    head === worktree.branch && !entries.some((entry) => /^(branch: (Created|renamed)|holdfast: worktree)/i.test(entry))
  );
}

/** No turn runs in the worktree now, so these are left by a git that was killed. */
export async function clearBranchLocks(worktree: Worktree): Promise<void> {
  const lock = join(worktree.repository, `${branchRef(worktree)}.lock`);
  const packedLock = join(worktree.repository, "packed-refs.lock");
  const [own, packed] = await Promise.all([lock, packedLock].map((file) => unlessMissing(stat(file))));
  // To delete a branch, git locks it and at once the packed refs. Nothing else tells whose that empty lock is.
  const delay = own?.size === 0 && packed ? packed.mtimeMs - own.mtimeMs : -1;
  if (delay >= 0 && delay < LOCK_PAIR_MS) {
    await rm(join(worktree.repository, "packed-refs.new"), { force: true });
    await rm(packedLock, { force: true });
  }
  await unlessMissing(rm(lock));
  await rm(join(gitDirectory(worktree), "HEAD.lock"), { force: true });
}

function reflog(worktree: Worktree): Promise<string[]> {
  const args = ["log", "--walk-reflogs", "--no-show-signature", "--format=%gs", branchRef(worktree), "--"];
  return Git.ofRepository(worktree).lines(args);
}
