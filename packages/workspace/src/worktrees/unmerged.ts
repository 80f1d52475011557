import { join } from "node:path";
import { branchRef, ownsBranch } from "./branch.js";
import { currentBranch, findOrigin, resolveCommit } from "./checkout.js";
import { isPresent } from "./files.js";
import { Git } from "./git.js";
import { gitDirectory, readRecord } from "./record.js";
import { hasRepository } from "./remove.js";
import { type UnmergedWork, type Worktree, WorktreeError } from "./types.js";

/** What removing the worktree would lose, or `undefined` if nothing. */
export async function unmergedWork(worktree: Worktree): Promise<UnmergedWork | undefined> {
  const { isPartial, copied } = await readRecord(worktree);
  const hasFiles = !isPartial && (await isPresent(worktree.path));
  const isKnown = await isPresent(join(gitDirectory(worktree), "HEAD"));
  if (hasFiles && !isKnown) {
    return { files: [], commits: 0, unknown: `${worktree.repository} is gone, or no longer knows the worktree.` };
  }
  if (!(await hasRepository(worktree))) return undefined;
  try {
    const files = hasFiles ? await uncommittedFiles(worktree, new Set(copied)) : [];
    const commits = (await ownCommits(worktree, isKnown)) + (hasFiles ? await submoduleCommits(worktree) : 0);
    return files.length + commits > 0 ? { files, commits } : undefined;
  } catch (error) {
    if (error instanceof WorktreeError) return { files: [], commits: 0, unknown: error.message };
    throw error;
  }
}

async function uncommittedFiles(worktree: Worktree, copied: ReadonlySet<string>): Promise<string[]> {
  const flags = ["--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=none"];
  const entries = await Git.ofWorktree(worktree).paths(["status", ...flags]);
  return [...new Set(entries.map((entry) => entry.slice(3)))].filter((file) => !copied.has(file));
}

/** Those of its branch, and of its `HEAD`, which the agent may have detached. */
async function ownCommits(worktree: Worktree, isKnown: boolean): Promise<number> {
  const git = Git.ofRepository(worktree);
  const isOurs = await ownsBranch(worktree);
  const head = isKnown && (await resolveCommit(Git.ofHead(worktree), "HEAD"));
  const tips = [isOurs && branchRef(worktree), head].filter((tip) => typeof tip === "string");
  if (tips.length === 0) return 0;
  const others = [...(isOurs ? [`--exclude=${worktree.branch}`] : []), "--branches", "--remotes", "--tags"];
  return Number(
    await git.text(["rev-list", "--count", ...tips, "--not", ...others, ...(await detachedHead(worktree)), "--"]),
  );
}

/** A merge into a detached checkout moves no branch. */
async function detachedHead(worktree: Worktree): Promise<string[]> {
  if (!(await findOrigin(worktree))) return [];
  const git = new Git(worktree.origin);
  const head = (await currentBranch(git)) === null && (await resolveCommit(git, "HEAD"));
  return head ? [head] : [];
}

/** A worktree's submodules are clones of their own, which go with it. */
async function submoduleCommits(worktree: Worktree): Promise<number> {
  if (!(await isPresent(join(gitDirectory(worktree), "modules")))) return 0;
  const list = "git rev-list HEAD --branches --not --remotes --tags";
  return (await new Git(worktree.path).lines(["submodule", "foreach", "--quiet", "--recursive", list])).length;
}
