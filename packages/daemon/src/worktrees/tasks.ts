/** How commands give a worktree a task, and get its result. */
import type { DiscardResult, WorktreeEvent } from "@holdfast/protocol";
import type { WorktreeRecord, WorktreeTask } from "@holdfast/store";
import { Refusal } from "../refusal.js";
import { readEvent, type Session } from "../sessions/session.js";
import { judgeDiscard } from "./discarding.js";
import { isInHome } from "./plans.js";

type Ending = Extract<WorktreeEvent, { result: unknown }>;

/** The session's worktree, if it stands and is this home's to change. */
export function ownWorktree({ model: { record }, services }: Session): WorktreeRecord | undefined {
  const { worktree } = record;
  return worktree && worktree.state !== "removed" && isInHome(worktree, services.home) ? worktree : undefined;
}

/** Refuses unless the session has a worktree that can take a task. */
export function freeWorktree(session: Session): WorktreeRecord {
  const { worktree } = session.model.record;
  if (!worktree || worktree.state === "removed") throw new Refusal("no_worktree");
  if (!ownWorktree(session)) throw new Refusal("worktree_elsewhere");
  if (worktree.task) throw new Refusal("worktree_busy");
  return worktree;
}

/** Stores the intent, inside a commit. It gives the place in the log after which the result comes. */
export function beginTask(session: Session, task: Pick<WorktreeTask, "type" | "force">): number {
  session.apply({ type: "worktree", change: { task: { ...task, homeId: session.services.home.id } } });
  return session.head.sequence;
}

export async function resultOf<Type extends Ending["type"]>(
  session: Session,
  type: Type,
  sequence: number,
): Promise<Extract<Ending, { type: Type }>["result"]> {
  const { log } = session.services.store;
  await session.until(({ record }) => session.isRemoved || !record.worktree?.task);
  const row = log.nextOfType(session.id, sequence, type);
  if (!row) throw new Refusal("unknown_session");
  return (readEvent(row) as Ending).result as never;
}

/** Why a session must stay for the sake of its worktree, if it must. */
export async function findObstacle(session: Session): Promise<DiscardResult | undefined> {
  await session.until(({ record }) => session.isRemoved || record.worktree?.state !== "creating");
  const worktree = ownWorktree(session);
  const result = worktree && (await judgeDiscard(session, worktree.plan));
  return result?.status === "refused" ? result : undefined;
}

export function refusalFor({ cause }: DiscardResult): Refusal {
  if (cause === "unmerged") return new Refusal("worktree_unmerged");
  return new Refusal(cause === "in_use" ? "worktree_in_use" : "worktree_failed");
}
