import { randomBytes } from "node:crypto";
import { access, constants } from "node:fs/promises";
import { posix, relative } from "node:path";
import { absolute, directoriesAbove, type RawPath, toBytes, toRaw } from "../snapshots/paths.js";
import type { SnapshotStore } from "../snapshots/store.js";
import type { Comparison, SnapshotEntry, SnapshotPair, StoredEntry } from "../snapshots/types.js";
import type { WorkTree } from "../work-tree.js";
import { firstGap, inspect, isSame, walk } from "./disk.js";
import { strandedRepositories } from "./nested-repositories.js";
import type { Hindrances, Replacement, UndoAction, UndoPlan } from "./types.js";

export interface UndoRequest {
  action: UndoAction;
  tree: WorkTree;
  /** The turn's snapshots. */
  pair: SnapshotPair;
  /** Keeps what is saved. */
  owner: string;
  /** This turn's latest undo or redo. */
  last?: { plan: UndoPlan; isComplete: boolean } | undefined;
}

const rawOf = (path: Buffer): RawPath => path.toString("latin1");

function storedOf(entry: SnapshotEntry | undefined): StoredEntry | null {
  return entry?.kind === "file" || entry?.kind === "link" ? entry : null;
}

function takeBack({ files }: Comparison): Replacement[] {
  const byPath = new Map<RawPath, Replacement>();
  const at = (path: RawPath): Replacement => {
    if (!byPath.has(path)) byPath.set(path, { path, from: null, to: null });
    return byPath.get(path) as Replacement;
  };
  for (const { path, oldPath = path, before, after } of files) {
    if (after) at(rawOf(path)).from = after;
    if (before) at(rawOf(oldPath)).to = before;
  }
  return [...byPath.values()];
}

/** The replacements that are wanted, each from what its path should hold now. */
async function wanted(
  snapshots: SnapshotStore,
  { action, pair, last }: UndoRequest,
): Promise<{ replacements: Replacement[]; skipped: RawPath[] }> {
  const earlier = last?.plan.replacements ?? [];
  const isRetry = last?.plan.action === action;
  if (action === "redo") {
    const replacements = isRetry ? earlier : earlier.map(({ path, from, to }) => ({ path, from: to, to: from }));
    return { replacements, skipped: [] };
  }
  const comparison = await snapshots.compare([pair]);
  // What an earlier try or a redo replaced by force must stay within reach.
  const forced = new Map(earlier.filter(({ isForced }) => isForced).map((each) => [each.path, each]));
  const replacements = takeBack(comparison).map((each) => {
    const previous = forced.get(each.path);
    return !previous ? each : isRetry ? previous : { ...each, to: previous.from, isForced: true };
  });
  return { replacements, skipped: comparison.skipped.map(({ path }) => rawOf(path)) };
}

function isGitsOwn({ root, gitDir, commonDir }: WorkTree, path: RawPath): boolean {
  const inside = (directory: string): boolean => `${path}/`.startsWith(`${toRaw(relative(root, directory))}/`);
  return /(^|\/)(\.git|\.\.)(\/|$)/i.test(path) || inside(gitDir) || inside(commonDir);
}

async function canWrite(root: string, path: RawPath): Promise<boolean> {
  try {
    const directory = posix.dirname((await firstGap(root, path))?.path ?? path);
    await access(absolute(root, directory), constants.W_OK | constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Whether a file can be put at this path once the `removed` ones are gone. */
async function hasRoom(root: string, path: RawPath, removed: ReadonlySet<RawPath>): Promise<boolean> {
  const gap = await firstGap(root, path);
  if (gap) return !gap.exists || removed.has(gap.path);
  for await (const inner of walk(root, path)) {
    if (!inner.isDirectory && !removed.has(inner.path)) return false;
  }
  return true;
}

async function directoriesIn(snapshots: SnapshotStore, id: string, paths: RawPath[]): Promise<[RawPath, number][]> {
  const candidates = [...new Set(paths.flatMap((path) => [...directoriesAbove(path), path]))];
  const entries = await snapshots.entries(id, candidates.map(toBytes));
  return candidates.flatMap((path, index) => {
    const entry = entries[index];
    return entry?.kind === "directory" ? [[path, entry.mode]] : [];
  });
}

/** Works out an undo or a redo as `force` would do it, and saves what that replaces. It changes nothing in the tree. */
export async function planUndo(
  snapshots: SnapshotStore,
  request: UndoRequest,
): Promise<{ plan: UndoPlan; hindrances: Hindrances }> {
  const { action, tree, pair, owner, last } = request;
  const { replacements: candidates, skipped } = await wanted(snapshots, request);
  const hindrances: Hindrances = { changed: [], unrestorable: skipped, blocked: [] };
  const possible: Replacement[] = [];
  const changed: Replacement[] = [];
  for (const each of candidates) {
    const { path } = each;
    if (isGitsOwn(tree, path) || !(await canWrite(tree.root, path))) {
      hindrances.unrestorable.push(path);
      continue;
    }
    const found = await inspect(tree.root, path);
    if (isSame(found, each.from) || (last?.isComplete === false && isSame(found, each.to))) possible.push(each);
    else if (found === "opaque") hindrances.blocked.push(path);
    else changed.push({ ...each, from: found, isForced: true });
  }

  if (changed.length > 0) {
    const { id } = await snapshots.take(tree, { owner });
    const paths = changed.map(({ path }) => toBytes(path));
    const saved = await snapshots.entries(id, paths);
    for (const [index, each] of changed.entries()) {
      const isSaved = each.from === null || isSame(each.from, storedOf(saved[index]));
      if (isSaved) possible.push(each);
      else hindrances.blocked.push(each.path);
    }
  }

  const removed = new Set(possible.filter(({ to }) => to === null).map(({ path }) => path));
  const differing = new Set(changed);
  const replacements: Replacement[] = [];
  for (const each of possible) {
    if (each.to && !(await hasRoom(tree.root, each.path, removed))) {
      hindrances.blocked.push(each.path);
      continue;
    }
    if (differing.has(each)) hindrances.changed.push(each.path);
    replacements.push(each);
  }
  replacements.sort((a, b) => (a.path < b.path ? -1 : 1));

  const [snapshot, other] = action === "undo" ? [pair.before, pair.after] : [pair.after, pair.before];
  const paths = replacements.map(({ path }) => path);
  const directories = await directoriesIn(snapshots, snapshot, paths);
  const modes = new Map(directories);
  const otherDirectories = directories.length > 0 ? await directoriesIn(snapshots, other, paths) : [];
  const replacedModes = otherDirectories.filter(([path, mode]) => (modes.get(path) ?? mode) !== mode);
  const temporaryName = `.holdfast-${randomBytes(8).toString("hex")}`;
  const plan: UndoPlan = { action, snapshot, temporaryName, replacements, directories, replacedModes };
  if (action === "undo") hindrances.unrestorable.push(...(await strandedRepositories(snapshots, tree.root, plan)));
  return { plan, hindrances };
}
