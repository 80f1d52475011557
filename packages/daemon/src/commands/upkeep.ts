import type { DiscardResult, PruneResult, UpkeepCommands } from "@holdfast/protocol";
import { forgetSnapshots } from "../changes/forget-snapshots.js";
import { refusedDiscard } from "../worktrees/discarding.js";
import { beginTask, findObstacle, ownWorktree, resultOf } from "../worktrees/tasks.js";
import type { Call, Handlers, Host } from "./handler.js";

const DEFAULT_SEARCH_LIMIT = 100;
/** No client resends a command for this long, so a prune may forget those from before. */
const JOURNAL_KEEP_MS = 7 * 24 * 3_600_000;
const REMOVAL_SLICE_MS = 4;
/** Converting a store of this size is not slow. */
const SMALL_STORE_BYTES = 16 * 2 ** 20;

/** A session that a prune takes up. One with a worktree goes only after that, whose result follows `discardedAfter`. */
type Candidate = PruneResult["sessions"][number] & { obstacle?: DiscardResult; discardedAfter?: number };
/** What is found out about each session before the commit, by its id. */
type Survey = Map<string, { bytes: number; obstacle?: DiscardResult }>;

function findOld({ host: { registry, undoer }, command: { olderThanMs } }: Call<"prune_sessions">): string[] {
  const old = registry.outlines().filter(({ record, incarnation }) => {
    const closedAt = record.episode?.closedAt ?? record.lastOutputAt ?? record.createdAt;
    const hasEnded = record.phase.state === "closed" && !incarnation && !record.leftovers && !undoer.isBusy(record.id);
    return hasEnded && Date.now() - Date.parse(closedAt) >= olderThanMs;
  });
  return old.map(({ record }) => record.id);
}

/** It also loads the sessions, one at a time, so that the commit need not. */
async function survey({ store, registry }: Host, ids: string[]): Promise<Survey> {
  const found: Survey = new Map();
  for (const id of ids) {
    // A log that cannot be measured can still be removed.
    const bytes = await store.log.measure(id).catch(() => 0);
    const session = registry.find(id);
    found.set(id, { bytes, obstacle: session && ownWorktree(session) && (await findObstacle(session)) });
  }
  return found;
}

function chooseOld(call: Call<"prune_sessions">, found?: Survey): Candidate[] {
  return findOld(call).map((id): Candidate => {
    const session = call.host.registry.get(id);
    const listed = { activeSessionId: id, name: session.model.record.name, bytes: found?.get(id)?.bytes ?? 0 };
    const worktree = ownWorktree(session);
    const obstacle = worktree?.task
      ? refusedDiscard(worktree.plan, "in_use", "A merge or a discard of its worktree is under way.")
      : worktree && found?.get(id)?.obstacle;
    if (obstacle || call.command.dryRun) return { ...listed, obstacle };
    return worktree ? { ...listed, discardedAfter: beginTask(session, { type: "discard" }) } : listed;
  });
}

/** Waits for the worktrees that go, and sorts out the sessions that stay. */
async function sortOut(host: Host, candidates: Candidate[]): Promise<Pick<PruneResult, "sessions" | "kept">> {
  const sessions: PruneResult["sessions"] = [];
  const kept: NonNullable<PruneResult["kept"]> = [];
  for (const { activeSessionId, name, bytes, obstacle, discardedAfter } of candidates) {
    let result = obstacle;
    if (discardedAfter !== undefined) {
      const session = host.registry.find(activeSessionId);
      if (session) result = await resultOf(session, "worktree_discard", discardedAfter);
    }
    if (result?.status === "refused") kept.push({ activeSessionId, name, path: result.path, detail: result.detail });
    else sessions.push({ activeSessionId, name, bytes });
  }
  return { sessions, ...(kept.length > 0 && { kept }) };
}

/** Removes the sessions, a few in each commit, and gives those that an undo has taken up since they were chosen. */
async function removeAll({ committer, registry, undoer }: Host, ids: readonly string[]): Promise<Set<string>> {
  const busy = new Set<string>();
  const left = [...ids];
  while (left.length > 0) {
    await committer.submit(() => {
      const deadline = performance.now() + REMOVAL_SLICE_MS;
      do {
        const session = registry.find(left.pop() as string);
        if (session && undoer.isBusy(session.id)) busy.add(session.id);
        else if (session) registry.remove(session);
      } while (left.length > 0 && performance.now() < deadline);
    });
  }
  return busy;
}

async function prune({ host, command }: Call<"prune_sessions">, candidates: Candidate[]): Promise<PruneResult> {
  const { eraser, store } = host;
  const result = await sortOut(host, candidates);
  if (command.dryRun) return { ...result, freedBytes: result.sessions.reduce((sum, { bytes }) => sum + bytes, 0) };

  const before = store.upkeep.fileBytes();
  const ids = result.sessions.map(({ activeSessionId }) => activeSessionId);
  const busy = await removeAll(host, ids);
  await forgetSnapshots(host);
  const keptMs = Math.max(command.olderThanMs, JOURNAL_KEEP_MS);
  await eraser.trimJournal(new Date(Math.max(0, Date.now() - keptMs)).toISOString());
  await eraser.erase(ids);
  // A prune that deletes nothing leaves a long conversion to a quiet moment.
  if (ids.length > 0 || store.upkeep.usedBytes() < SMALL_STORE_BYTES) await eraser.convert();
  return {
    ...result,
    sessions: result.sessions.filter(({ activeSessionId }) => !busy.has(activeSessionId)),
    freedBytes: Math.max(0, before - store.upkeep.fileBytes()),
    ...(!store.upkeep.canShrink && { reusableBytes: store.upkeep.freeBytes() }),
  };
}

export const upkeepHandlers: Handlers<keyof UpkeepCommands> = {
  search_logs: {
    answer: ({ host, command }) =>
      host.searcher.search({ text: command.text, limit: command.limit ?? DEFAULT_SEARCH_LIMIT }),
  },
  prune_sessions: {
    prepare(call) {
      const old = findOld(call);
      return old.length > 0 ? survey(call.host, old) : undefined;
    },
    admit: chooseOld,
    answer: prune,
  },
};
