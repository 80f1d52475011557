import { statSync } from "node:fs";
import type { DiscardResult, PruneResult, UpkeepCommands } from "@holdfast/protocol";
import { forgetSnapshots } from "../changes/forget-snapshots.js";
import { report } from "../report.js";
import type { Session } from "../sessions/session.js";
import { eraseDeletedText } from "../upkeep/erase.js";
import { search } from "../upkeep/search.js";
import { refusedDiscard } from "../worktrees/discarding.js";
import { beginTask, findObstacle, ownWorktree, resultOf } from "../worktrees/tasks.js";
import type { Call, Handlers, Host } from "./handler.js";

const DEFAULT_SEARCH_LIMIT = 100;
/** No client resends a command for this long, so a prune may forget those from before. */
const JOURNAL_KEEP_MS = 7 * 24 * 3_600_000;

/** A session that a prune takes up. One with a worktree goes only after that, whose result follows `discardedAfter`. */
type Candidate = PruneResult["sessions"][number] & { obstacle?: DiscardResult; discardedAfter?: number };
type Obstacles = Map<Session, DiscardResult | undefined>;

function findOld({ host: { registry, undoer }, command: { olderThanMs } }: Call<"prune_sessions">): Session[] {
  return registry.all().filter(({ model: { record, incarnation } }) => {
    const closedAt = record.episode?.closedAt ?? record.lastOutputAt ?? record.createdAt;
    const hasEnded = record.phase.state === "closed" && !incarnation && !record.leftovers && !undoer.isBusy(record.id);
    return hasEnded && Date.now() - Date.parse(closedAt) >= olderThanMs;
  });
}

async function findObstacles(sessions: Session[]): Promise<Obstacles> {
  const obstacles: Obstacles = new Map();
  for (const session of sessions) obstacles.set(session, await findObstacle(session));
  return obstacles;
}

function removeOld(call: Call<"prune_sessions">, obstacles?: Obstacles): Candidate[] {
  const { registry, store } = call.host;
  const { olderThanMs, dryRun } = call.command;
  const candidates = findOld(call).map((session): Candidate => {
    const { id, model } = session;
    const listed = { activeSessionId: id, name: model.record.name, bytes: store.log.bytes(id) };
    const worktree = ownWorktree(session);
    const obstacle = worktree?.task
      ? refusedDiscard(worktree.plan, "in_use", "A merge or a discard of its worktree is under way.")
      : worktree && obstacles?.get(session);
    if (obstacle || dryRun) return { ...listed, obstacle };
    if (worktree) return { ...listed, discardedAfter: beginTask(session, { type: "discard" }) };
    registry.remove(session);
    return listed;
  });
  if (dryRun) return candidates;
  store.journal.forgetBefore(new Date(Math.max(0, Date.now() - Math.max(olderThanMs, JOURNAL_KEEP_MS))).toISOString());
  return candidates;
}

/** Deletes the sessions whose worktrees are gone, and sorts out those that stay. */
async function finishRemovals(host: Host, candidates: Candidate[]): Promise<Omit<PruneResult, "freedBytes">> {
  const sessions: PruneResult["sessions"] = [];
  const kept: NonNullable<PruneResult["kept"]> = [];
  for (const { activeSessionId, name, bytes, obstacle, discardedAfter } of candidates) {
    const session = host.registry.find(activeSessionId);
    let result = obstacle;
    if (session && discardedAfter !== undefined) {
      result = await resultOf(session, "worktree_discard", discardedAfter);
      if (result.status === "discarded") await host.committer.submit(() => host.registry.remove(session));
    }
    if (result?.status === "refused") kept.push({ activeSessionId, name, path: result.path, detail: result.detail });
    else sessions.push({ activeSessionId, name, bytes });
  }
  return { sessions, ...(kept.length > 0 && { kept }) };
}

/** Gives how much the store shrank. If it cannot, the space is still used again for later events. */
function compact({ home, store }: Host): number {
  const size = (): number =>
    ["", "-wal"].reduce((sum, end) => sum + (statSync(home.storePath + end, { throwIfNoEntry: false })?.size ?? 0), 0);
  const before = size();
  try {
    store.compact();
  } catch (error) {
    report("Could not compact the store", error);
  }
  eraseDeletedText(store);
  return Math.max(0, before - size());
}

export const upkeepHandlers: Handlers<keyof UpkeepCommands> = {
  search_logs: {
    answer: ({ host, command }) => search(host.registry.all(), command.text, command.limit ?? DEFAULT_SEARCH_LIMIT),
  },
  prune_sessions: {
    prepare(call) {
      const withWorktrees = findOld(call).filter(ownWorktree);
      return withWorktrees.length > 0 ? findObstacles(withWorktrees) : undefined;
    },
    admit: removeOld,
    async answer({ host, command }, candidates: Candidate[]) {
      const result = await finishRemovals(host, candidates);
      if (!command.dryRun) await forgetSnapshots(host);
      const freedBytes = command.dryRun ? result.sessions.reduce((sum, { bytes }) => sum + bytes, 0) : compact(host);
      return { ...result, freedBytes };
    },
  },
};
