import { join, sep } from "node:path";
import type { WorktreeRecord } from "@holdfast/store";
import { planWorktree, type Worktree, WorktreeError, type WorktreeErrorCode } from "@holdfast/workspace";
import type { Home } from "../home.js";
import { Refusal } from "../refusal.js";
import { report } from "../report.js";
import { mintId } from "../sessions/ids.js";

const REFUSALS: Partial<Record<WorktreeErrorCode, string>> = {
  git_missing: "worktree_needs_git",
  not_a_repository: "worktree_needs_git",
  bare_repository: "worktree_needs_git",
  no_commit: "unknown_base",
  bad_base: "unknown_base",
};

function directoryOf(home: Home): string {
  return join(home.path, "worktrees");
}

export function isWithin(path: string, root: string): boolean {
  return (path + sep).startsWith(root + sep);
}

/** A copy of a home has the original's records, and none of their worktrees. */
export function isInHome({ plan }: WorktreeRecord, home: Home): boolean {
  return isWithin(plan.path, directoryOf(home));
}

/** Chooses worktrees' branches and paths one at a time, so that two sessions never choose the same. */
export class WorktreePlans {
  readonly #home: Home;
  /** By a session's name, the branch that is chosen and not yet made. */
  readonly #reserved = new Map<string, string>();
  #last: Promise<unknown> = Promise.resolve();

  constructor(home: Home) {
    this.#home = home;
  }

  /** It changes nothing on disk. */
  plan(cwd: string, name: string = mintId().slice(0, 8), base?: string): Promise<Worktree | Refusal> {
    const planned = this.#last.then(async () => {
      const reserved = [...this.#reserved].flatMap(([owner, branch]) => (owner === name ? [] : [branch]));
      try {
        const plan = await planWorktree({ cwd, directory: directoryOf(this.#home), name, base, reserved });
        this.reserve(name, plan);
        return plan;
      } catch (error) {
        const code = error instanceof WorktreeError ? REFUSALS[error.code] : undefined;
        if (!code) report("Could not plan a worktree", error);
        return new Refusal(code ?? "worktree_failed");
      }
    });
    this.#last = planned;
    return planned;
  }

  reserve(name: string, plan: Worktree): void {
    this.#reserved.set(name, plan.branch);
  }

  release(plan: Worktree): void {
    for (const [name, branch] of this.#reserved) if (branch === plan.branch) this.#reserved.delete(name);
  }
}
