import { join } from "node:path";
import { absolute, joinNul, type RawPath } from "../snapshots/paths.js";
import { branchRef, ownsBranch } from "./branch.js";
import { currentBranch, findOrigin, resolveCommit } from "./checkout.js";
import { isPresent } from "./files.js";
import { Git } from "./git.js";
import { gitDirectory, readRecord } from "./record.js";
import { hasRepository } from "./remove.js";
import { withScratchIndex } from "./scratch-index.js";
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
    const commits =
      (await ownCommits(worktree, isKnown)) + (hasFiles ? await nestedCommits(Git.ofWorktree(worktree)) : 0);
    return files.length + commits > 0 ? { files, commits } : undefined;
  } catch (error) {
    if (error instanceof WorktreeError) return { files: [], commits: 0, unknown: error.message };
    throw error;
  }
}

async function uncommittedFiles(worktree: Worktree, copied: ReadonlySet<string>): Promise<string[]> {
  const flags = ["--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=none"];
  const index = join(gitDirectory(worktree), "index");
  const entries = await withScratchIndex(worktree, Git.ofWorktree(worktree), index, async (git) => {
    await watchEveryFile(git);
    return git.paths(["status", ...flags]);
  });
  // A copy that has since been committed is a tracked file like any other.
  const isCopy = (entry: string): boolean => /^(\?|A|.A)/.test(entry) && copied.has(entry.slice(3));
  return [...new Set(entries.filter((entry) => !isCopy(entry)).map((entry) => entry.slice(3)))];
}

/** Clears the marks that hide a file's edits from git. Files that a sparse checkout lacks keep theirs. */
async function watchEveryFile(git: Git): Promise<void> {
  const hidden: RawPath[] = [];
  for (const entry of await git.paths(["ls-files", "-v", "-z"], "latin1")) {
    const path = entry.slice(2);
    if (/^[hsS]/.test(entry) && (await isPresent(absolute(git.cwd, path)))) hidden.push(path);
  }
  if (hidden.length === 0) return;
  for (const flag of ["--no-assume-unchanged", "--no-skip-worktree"]) {
    await git.run(["update-index", flag, "-z", "--stdin"], joinNul(hidden));
  }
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

/** A worktree's submodules, and the repositories that were made in it, keep their commits where they go with it. */
async function nestedCommits(git: Git): Promise<number> {
  let count = 0;
  for (const entry of await git.paths(["ls-files", "-z", "--stage"])) {
    if (!entry.startsWith("160000 ")) continue;
    const path = join(git.cwd, entry.slice(entry.indexOf("\t") + 1));
    if (!(await isPresent(join(path, ".git")))) continue;
    const nested = new Git(path, { GIT_DIR: join(path, ".git"), GIT_WORK_TREE: path });
    // Tags are taken to have come from a remote, if there is one.
    const elsewhere = (await nested.text(["remote"])) ? ["--not", "--remotes", "--tags"] : [];
    count += Number(await nested.text(["rev-list", "--count", "HEAD", "--branches", ...elsewhere, "--"]));
    count += await nestedCommits(nested);
  }
  return count;
}
