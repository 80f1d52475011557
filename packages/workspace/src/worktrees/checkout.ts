/** What state a checkout is in. */
import { join } from "node:path";
import { findWorkTree, type WorkTree } from "../work-tree.js";
import { isPresent } from "./files.js";
import type { Git } from "./git.js";
import type { Worktree } from "./types.js";

const OPERATIONS = {
  MERGE_HEAD: "merge",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  sequencer: "cherry-pick or revert",
  BISECT_LOG: "bisect",
} as const;

/** The checkout that a worktree came from, if it is still there. */
export async function findOrigin({ origin, repository }: Worktree): Promise<WorkTree | undefined> {
  const tree = await findWorkTree(origin);
  return tree?.root === origin && tree.commonDir === repository ? tree : undefined;
}

export async function currentBranch(git: Git): Promise<string | null> {
  return (await git.query(["symbolic-ref", "--quiet", "HEAD"]))?.replace(/^refs\/heads\//, "") ?? null;
}

export async function resolveCommit(git: Git, revision: string): Promise<string | undefined> {
  if (!/^[^-^\0][^\0]*$/.test(revision)) return undefined;
  return git.query(["rev-parse", "--verify", "--quiet", `${revision}^{commit}`]);
}

/** What was begun there and is not finished, and the files whose conflicts are open. */
export async function unfinishedOperation(
  git: Git,
  gitDirectory: string,
): Promise<{ operation: string; files: string[] } | undefined> {
  const entries = await git.paths(["ls-files", "-z", "--unmerged"]);
  const files = [...new Set(entries.map((entry) => entry.slice(entry.indexOf("\t") + 1)))];
  for (const [file, operation] of Object.entries(OPERATIONS)) {
    if (await isPresent(join(gitDirectory, file))) return { operation, files };
  }
  return files.length > 0 ? { operation: "conflict", files } : undefined;
}
