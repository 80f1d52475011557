/** The merge commit is made apart from the checkout, which changes only once nothing is found in the way. */
import { join } from "node:path";
import type { WorkTree } from "../work-tree.js";
import { advanceCheckout, releaseCheckout } from "./advance.js";
import { branchRef } from "./branch.js";
import { currentBranch, findOrigin, resolveCommit, unfinishedOperation } from "./checkout.js";
import { commitTree, commitWork, type MergeOptions } from "./commit.js";
import { isPresent } from "./files.js";
import { Git } from "./git.js";
import { gitDirectory, readRecord, updateRecord } from "./record.js";
import { Refusal } from "./refusal.js";
import { type MergeOutcome, type Worktree, WorktreeError } from "./types.js";

/** Commits what is left in the worktree, and merges its branch into the checkout that it came from. */
export async function mergeWorktree(worktree: Worktree, options: MergeOptions): Promise<MergeOutcome> {
  try {
    return await merge(worktree, options);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { status: "refused", cause: error.cause, detail: error.message, files: error.files };
  }
}

async function merge(worktree: Worktree, options: MergeOptions): Promise<MergeOutcome> {
  const { dryRun } = options;
  if (!dryRun) await releaseCheckout(worktree);
  const { checkout, from } = await readyCheckout(worktree);
  await requireReadyWorktree(worktree);
  const git = new Git(checkout.root);
  const tip = await commitWork(worktree, from, options);
  const shared = await git.query(["merge-base", from, tip]);
  if (shared === tip) {
    if (!dryRun) await updateRecord(worktree, { isMerging: false });
    return { status: "nothing_to_merge" };
  }
  const message = `Merge branch '${worktree.branch}'`;
  const to =
    shared === from ? tip : await commitTree(git, await mergedTree(git, from, tip), [from, tip], { message, dryRun });
  await advanceCheckout(worktree, checkout, { from, to }, dryRun);
  const files = await git.paths(["diff-tree", "-r", "-z", "--name-only", from, to]);
  return { status: "merged", files, ...(!dryRun && { commit: to }) };
}

async function readyCheckout(worktree: Worktree): Promise<{ checkout: WorkTree; from: string }> {
  const { origin, originBranch, branch } = worktree;
  const checkout = await findOrigin(worktree);
  if (!checkout) {
    throw new Refusal("checkout_gone", `The checkout ${origin} is gone. Put it back, or merge ${branch} with git.`);
  }
  const git = new Git(origin);
  await requireIdle(git, checkout.gitDir, "checkout_busy");
  const current = await currentBranch(git);
  const from = await resolveCommit(git, "HEAD");
  // A branch that was renamed or deleted cannot be gone back to.
  const wanted = originBranch !== null && (await resolveCommit(git, `refs/heads/${originBranch}`)) && originBranch;
  if (!from || (wanted && current !== wanted)) {
    const detail = `${origin} is ${placeOf(current)}, and the worktree came from ${originBranch ?? "a detached HEAD"}.`;
    throw new Refusal("checkout_switched", `${detail} Switch back, or merge ${branch} with git.`);
  }
  return { checkout, from };
}

async function requireReadyWorktree(worktree: Worktree): Promise<void> {
  const { path, branch } = worktree;
  const isWhole = (await isPresent(path)) && (await isPresent(join(gitDirectory(worktree), "index")));
  if (!isWhole || (await readRecord(worktree)).isPartial) {
    throw new Refusal("worktree_gone", `The worktree ${path} is gone. If ${branch} has commits, merge it with git.`);
  }
  const git = Git.ofWorktree(worktree);
  await requireIdle(git, gitDirectory(worktree), "worktree_busy");
  const current = await currentBranch(git);
  if (current === branch) return;
  const flag = (await resolveCommit(git, branchRef(worktree))) ? "" : "--create ";
  const next = `Run git switch ${flag}${branch} there, and bring in the work that you want.`;
  throw new Refusal("worktree_switched", `The worktree ${path} is ${placeOf(current)}. ${next}`);
}

async function requireIdle(git: Git, directory: string, cause: "checkout_busy" | "worktree_busy"): Promise<void> {
  const open = await unfinishedOperation(git, directory);
  if (open) throw new Refusal(cause, `${git.cwd} has an unfinished ${open.operation}. Finish or abort it.`, open.files);
}

function placeOf(branch: string | null): string {
  return branch === null ? "detached" : `on the branch ${branch}`;
}

async function mergedTree(git: Git, from: string, tip: string): Promise<string> {
  const args = ["merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", from, tip];
  const { exitCode, stdout, stderr } = await git.attempt(args);
  const [tree, ...files] = stdout.toString().split("\0").filter(Boolean);
  if (exitCode === 129) throw new WorktreeError("git_failed", "This merge needs git 2.38 or later.");
  if (!tree) throw new WorktreeError("git_failed", `git merge-tree failed: ${stderr}`);
  if (exitCode === 0) return tree;
  const next = `Run git merge ${(await currentBranch(git)) ?? from} in the worktree and resolve them, or have the agent do so.`;
  throw new Refusal("conflict", `The branches have conflicts. ${next}`, files);
}
