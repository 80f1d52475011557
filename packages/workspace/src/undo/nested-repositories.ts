import { absolute, directoriesAbove, type RawPath, statOf, toBytes } from "../snapshots/paths.js";
import type { SnapshotStore } from "../snapshots/store.js";
import { firstGap } from "./disk.js";
import type { UndoPlan } from "./types.js";

async function submodulesIn(snapshots: SnapshotStore, id: string): Promise<Set<RawPath>> {
  const [entry] = await snapshots.entries(id, [toBytes(".gitmodules")]);
  if (entry?.kind !== "file") return new Set();
  const text = (await snapshots.readBlob(id, entry.blob)).toString("latin1");
  return new Set([...text.matchAll(/^[ \t]*path[ \t]*=[ \t]*"?(.*?)"?[ \t\r]*$/gm)].map(([, path]) => path ?? ""));
}

/**
 * Snapshots hold a nested repository's files, but not its `.git`. This gives each `.git` that an undo would have to
 * delete, as the turn made that repository, or bring back, as the turn deleted that submodule.
 */
export async function strandedRepositories(snapshots: SnapshotStore, root: string, plan: UndoPlan): Promise<RawPath[]> {
  const touched = new Set(plan.replacements.flatMap(({ path }) => directoriesAbove(path)));
  if (touched.size === 0) return [];
  const kept = new Map(plan.directories);
  const submodules = await submodulesIn(snapshots, plan.snapshot);
  const stranded: RawPath[] = [];
  for (const directory of touched) {
    const path = `${directory}/.git`;
    const exists = !(await firstGap(root, path)) && (await statOf(absolute(root, path))) !== undefined;
    if (exists ? !kept.has(directory) : submodules.has(directory) && kept.has(directory)) stranded.push(path);
  }
  return stranded;
}
