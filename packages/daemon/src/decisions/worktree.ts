/**
 * A session's worktree:
 *
 *     creating ─► setting_up ─► ready ─► removed
 *                    ▲    └─► setup_failed
 *                    └─ open ──────┘
 *
 * Only a `ready` one gets an agent.
 */
import type { WorktreeEvent } from "@holdfast/protocol";
import type { WorktreeRecord } from "@holdfast/store";
import { Refusal } from "../refusal.js";
import type { Draft } from "./draft.js";

export function changeWorktree(draft: Draft, change?: Partial<WorktreeRecord>, event?: WorktreeEvent): void {
  const { worktree } = draft.model.record;
  if (worktree && change) draft.setRecord({ worktree: { ...worktree, ...change } });
  if (event) draft.log(event);
}

export function assertWorktreeReady(worktree: WorktreeRecord | undefined): void {
  if (!worktree || worktree.state === "ready") return;
  throw new Refusal(worktree.state === "setup_failed" ? "worktree_setup_failed" : "worktree_not_ready");
}
