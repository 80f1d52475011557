import type { MergeResult } from "@holdfast/protocol";
import { type MergeRefusal, mergeWorktree, type Worktree } from "@holdfast/workspace";
import { describe } from "../report.js";
import type { Session } from "../sessions/session.js";

const CAUSES: Partial<Record<MergeRefusal, MergeResult["cause"]>> = {
  conflict: "conflict",
  changes_in_the_way: "in_the_way",
};

export function hasTurnInEitherTree({ services: { trees } }: Session, { path, origin }: Worktree): boolean {
  return [path, origin].some((root) => trees.workingIn(root).length > 0);
}

export function refusedMerge({ branch, origin }: Worktree, cause: MergeResult["cause"], detail: string): MergeResult {
  return { status: "refused", cause, detail, files: [], branch, origin };
}

/** Merges while no prompt is delivered in either tree. It never rejects. */
export async function merge(session: Session, plan: Worktree, dryRun: boolean): Promise<MergeResult> {
  const { path, branch, origin } = plan;
  const release = await session.services.trees.hold(path, origin);
  try {
    if (hasTurnInEitherTree(session, plan))
      return refusedMerge(plan, "busy", "A turn is running in the worktree or the checkout. Merge when it has ended.");
    const message = `Work of the session ${session.model.record.name ?? session.id}`;
    const outcome = await mergeWorktree(plan, { message, dryRun });
    if (outcome.status === "refused")
      return { ...refusedMerge(plan, CAUSES[outcome.cause] ?? "failed", outcome.detail), files: outcome.files };
    if (outcome.status === "nothing_to_merge")
      return { status: "up_to_date", detail: `${origin} has all the work of ${branch}.`, files: [], branch, origin };
    const detail = `${dryRun ? "Would merge" : "Merged"} ${branch} into ${origin}.`;
    return { status: "merged", detail, files: outcome.files, branch, origin, commit: outcome.commit };
  } catch (error) {
    return refusedMerge(plan, "failed", describe(error));
  } finally {
    release();
  }
}
