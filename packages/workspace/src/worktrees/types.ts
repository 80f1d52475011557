/** A worktree, as plain JSON. Its caller stores this before anything is made, and passes it to every later step. */
export interface Worktree {
  /** The worktree's root. */
  path: string;
  /** The directory in it that matches the one that it was planned from. */
  cwd: string;
  /** Its own branch, such as `holdfast/fix-login`. */
  branch: string;
  /** The commit at which that branch begins. */
  base: string;
  /** The root of the checkout that it came from. */
  origin: string;
  /** The branch that the checkout was on, or `null` if it was detached. */
  originBranch: string | null;
  /** The git directory that both share. */
  repository: string;
}

export interface WorktreeRequest {
  /** A directory in the checkout. */
  cwd: string;
  /** Where worktrees are kept: `worktrees` in the home, which is where `@holdfast/config` looks for their origins. */
  directory: string;
  /** Any text. The branch and the directory are named after it. */
  name: string;
  /** A revision. The default is `HEAD`. */
  base?: string;
  /** Branches that other plans have, and may not have made yet. */
  reserved?: readonly string[];
}

export type WorktreeErrorCode =
  "git_missing" | "not_a_repository" | "bare_repository" | "no_commit" | "bad_base" | "branch_taken" | "git_failed";

/** Its message is for the user, and may name paths. */
export class WorktreeError extends Error {
  constructor(
    readonly code: WorktreeErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export interface CopiedFiles {
  /** The files, from the worktree's root. */
  copied: string[];
  /** The entries that match no file in the checkout. */
  missing: string[];
  /** What was left out: entries that lead outside, files that git has put there already, and nested repositories. */
  skipped: string[];
}

export type MergeRefusal =
  | "conflict"
  | "changes_in_the_way"
  | "checkout_gone"
  | "checkout_switched"
  | "checkout_busy"
  | "worktree_gone"
  | "worktree_switched"
  | "worktree_busy"
  | "commit_failed";

/** `files` are from the root: those that the merge changes, or those that stop it. A dry run has no `commit`. */
export type MergeOutcome =
  | { status: "merged"; files: string[]; commit?: string }
  | { status: "nothing_to_merge" }
  | { status: "refused"; cause: MergeRefusal; detail: string; files: string[] };

/** What removing a worktree would lose. */
export interface UnmergedWork {
  /** Uncommitted files, but for ignored and copied ones. */
  files: string[];
  /** How many commits are in no other branch. */
  commits: number;
  /** Set if git cannot tell, with the reason. */
  unknown?: string;
}
