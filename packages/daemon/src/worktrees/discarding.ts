/** What stands in the way of removing a worktree. */
import { realpath } from "node:fs/promises";
import type { DiscardResult } from "@holdfast/protocol";
import type { SessionOutline } from "@holdfast/store";
import { type UnmergedWork, unmergedWork, type Worktree } from "@holdfast/workspace";
import { describe } from "../report.js";
import type { Session } from "../sessions/session.js";
import { isWithin } from "./plans.js";

type Outlined = SessionOutline["record"];

const realDirectories = new WeakMap<Outlined, Promise<string>>();

function realDirectoryOf(record: Outlined): Promise<string> {
  const found = realDirectories.get(record) ?? realpath(record.cwd).catch(() => record.cwd);
  realDirectories.set(record, found);
  return found;
}

/** Another session that works in the worktree, or that would merge into it. */
async function findUser(session: Session, path: string): Promise<Outlined | undefined> {
  for (const { record, incarnation } of session.registry.outlines()) {
    const { id, phase, worktree, startup } = record;
    const hasEnded = phase.state === "closed" && !incarnation && (!worktree || worktree.state === "removed");
    if (hasEnded || id === session.id) continue;
    const directories = [
      await realDirectoryOf(record),
      worktree?.plan.origin,
      ...(startup?.additionalDirectories ?? []),
    ];
    if (directories.some((directory) => directory && isWithin(directory, path))) return record;
  }
  return undefined;
}

export function refusedDiscard(plan: Worktree, cause: DiscardResult["cause"], detail: string): DiscardResult {
  return { status: "refused", cause, detail, files: [], commits: 0, path: plan.path, branch: plan.branch };
}

/** What a discard would do now. It changes nothing, and never rejects. */
export async function judgeDiscard(session: Session, plan: Worktree, force = false): Promise<DiscardResult> {
  const { path, branch } = plan;
  const work = await unmergedWork(plan).catch(
    (error: unknown): UnmergedWork => ({ files: [], commits: 0, unknown: describe(error) }),
  );
  const user = await findUser(session, path);
  if (user) {
    const step = user.worktree ? "Discard" : "Close";
    const name = user.name ?? user.id;
    return refusedDiscard(plan, "in_use", `The session ${name} uses the worktree ${path}. ${step} it first.`);
  }
  const lost = { files: work?.files ?? [], commits: work?.commits ?? 0 };
  if (!work || force)
    return { status: "discarded", detail: `Would remove ${path} and ${branch}.`, ...lost, path, branch };
  const detail = work.unknown
    ? `Git cannot tell whether the work in ${path} is merged (${work.unknown}). Look there, or discard it with force.`
    : `The worktree ${path} has work that is not merged. Merge it, or discard it with force.`;
  return { ...refusedDiscard(plan, "unmerged", detail), ...lost };
}
