import { statSync } from "node:fs";
import type { PruneResult, UpkeepCommands } from "@holdfast/protocol";
import { forgetSnapshots } from "../changes/forget-snapshots.js";
import { report } from "../report.js";
import { eraseDeletedText } from "../upkeep/erase.js";
import { search } from "../upkeep/search.js";
import { type Call, type Handlers, type Host, mutation } from "./handler.js";

const DEFAULT_SEARCH_LIMIT = 100;
/** No client resends a command for this long, so a prune may forget those from before. */
const JOURNAL_KEEP_MS = 7 * 24 * 3_600_000;

function removeOld({
  host: { registry, store },
  command: { olderThanMs, dryRun },
}: Call<"prune_sessions">): PruneResult["sessions"] {
  const old = registry.all().filter(({ model: { record, incarnation } }) => {
    const closedAt = record.episode?.closedAt ?? record.lastOutputAt ?? record.createdAt;
    const hasEnded = record.phase.state === "closed" && !incarnation && !record.leftovers;
    return hasEnded && Date.now() - Date.parse(closedAt) >= olderThanMs;
  });
  const sessions = old.map(({ id, model }) => ({
    activeSessionId: id,
    name: model.record.name,
    bytes: store.log.bytes(id),
  }));
  if (dryRun) return sessions;
  for (const session of old) registry.remove(session);
  store.journal.forgetBefore(new Date(Math.max(0, Date.now() - Math.max(olderThanMs, JOURNAL_KEEP_MS))).toISOString());
  return sessions;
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
  prune_sessions: mutation(removeOld, async ({ host, command }, sessions) => {
    if (command.dryRun) return { sessions, freedBytes: sessions.reduce((sum, { bytes }) => sum + bytes, 0) };
    await forgetSnapshots(host);
    return { sessions, freedBytes: compact(host) };
  }),
};
