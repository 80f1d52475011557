/** The snapshots at a turn's two ends. Neither ever rejects: a failure or a missed deadline is a result. */
import type { ChangeSummary, UnknownChanges } from "@holdfast/protocol";
import type { TurnRecord } from "@holdfast/store";
import { findWorkTree, type Snapshot, type SnapshotStore } from "@holdfast/workspace";
import { summarize, unknown, unknownFrom } from "./summary.js";

const DEFAULT_TIMEOUT_MS = 30_000;
/** The SDK gives up on a cancel after 10 s, and a close should not keep an agent at work for long. */
const CUT_SHORT_TIMEOUT_MS = 8000;
/** Each status carries its last turn's list. */
const MAX_LISTED_FILES = 100;

export type TurnStart = Pick<TurnRecord, "before" | "head" | "unknown">;
export type TurnEnd = { after: string; summary: Omit<ChangeSummary, "shared"> } | { unknown: UnknownChanges };

function timeoutMs(): number {
  const given = Number(process.env.HOLDFAST_SNAPSHOT_TIMEOUT_MS);
  return Number.isInteger(given) && given > 0 && given < 2 ** 31 ? given : DEFAULT_TIMEOUT_MS;
}

/** The deadline holds even for work that cannot be interrupted, such as a read of a disk that hangs. */
async function within<Result>(
  ms: number,
  step: string,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result | { unknown: UnknownChanges }> {
  const deadline = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<{ unknown: UnknownChanges }>((resolve) => {
    timer = setTimeout(() => {
      resolve({ unknown: unknown("timed_out", `${step} took longer than ${ms / 1000} s.`) });
      deadline.abort();
    }, ms).unref();
  });
  try {
    return await Promise.race([late, work(deadline.signal)]);
  } catch (error) {
    return { unknown: unknownFrom(error, step) };
  } finally {
    clearTimeout(timer);
  }
}

/** Records the tree at `root` as it is now, for as long as `owner`'s session is kept. */
export async function snapshotOf(
  snapshots: SnapshotStore,
  owner: string,
  root: string,
  signal: AbortSignal,
): Promise<Snapshot> {
  const tree = await findWorkTree(root);
  if (tree?.root !== root) throw new Error(`${root} is not a git work tree any more.`);
  return snapshots.take(tree, { owner, signal });
}

export function takeStart(snapshots: SnapshotStore, owner: string, root: string): Promise<TurnStart> {
  return within(timeoutMs(), "The snapshot before the turn", async (signal) => {
    const { id, head } = await snapshotOf(snapshots, owner, root, signal);
    return { before: id, head };
  });
}

export function takeEnd(
  snapshots: SnapshotStore,
  owner: string,
  { root, before, head }: TurnRecord & { before: string },
  isCutShort: boolean,
): Promise<TurnEnd> {
  const ms = Math.min(timeoutMs(), isCutShort ? CUT_SHORT_TIMEOUT_MS : Infinity);
  return within(ms, "The snapshot after the turn", async (signal) => {
    const now = await snapshotOf(snapshots, owner, root, signal);
    const comparison =
      now.id === before ? { files: [], skipped: [] } : await snapshots.compare([{ before, after: now.id }], { signal });
    return { after: now.id, summary: { ...summarize(comparison, MAX_LISTED_FILES), madeCommits: now.head !== head } };
  });
}
