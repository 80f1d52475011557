/** Every function may run again after a kill at any step. Faults are thrown as `WorktreeError`. */
import type { CopiedFiles, MergeOutcome, UnmergedWork, Worktree, WorktreeRequest } from "./types.js";

export * from "./types.js";

/** Only reads. */
export declare function planWorktree(request: WorktreeRequest): Promise<Worktree>;
export declare function createWorktree(worktree: Worktree): Promise<void>;
/** `entries` are files, directories or globs from the checkout's root. What was copied is remembered beside the worktree. */
export declare function copyIntoWorktree(worktree: Worktree, entries: readonly string[]): Promise<CopiedFiles>;
/** `message` is for the commit of what is left. */
export declare function mergeWorktree(
  worktree: Worktree,
  options: { message: string; dryRun?: boolean },
): Promise<MergeOutcome>;
/** `undefined` if nothing would be lost. */
export declare function unmergedWork(worktree: Worktree): Promise<UnmergedWork | undefined>;
/** Removes the worktree and its branch, merged or not. */
export declare function removeWorktree(worktree: Worktree): Promise<void>;
