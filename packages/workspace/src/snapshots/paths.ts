import type { BigIntStats } from "node:fs";
import { lstat } from "node:fs/promises";

/** A path below a work tree's root, with one character for each byte, as names need not be UTF-8. A directory's ends in "/". */
export type RawPath = string;

export const toBytes = (path: RawPath): Buffer => Buffer.from(path, "latin1");
export const toRaw = (text: string): RawPath => Buffer.from(text).toString("latin1");
export const absolute = (root: string, path: RawPath): Buffer => toBytes(`${toRaw(root)}/${withoutSlash(path)}`);
export const withoutSlash = (path: RawPath): RawPath => (path.endsWith("/") ? path.slice(0, -1) : path);
export const splitNul = (output: Buffer): string[] => output.toString("latin1").split("\0").slice(0, -1);
export const joinNul = (records: readonly string[]): Buffer => toBytes(records.map((record) => `${record}\0`).join(""));

/** The directories that hold a path, outermost first. */
export function parentsOf(path: RawPath): RawPath[] {
  const parents: RawPath[] = [];
  for (let at = path.indexOf("/"); at !== -1 && at < path.length - 1; at = path.indexOf("/", at + 1)) {
    parents.push(path.slice(0, at + 1));
  }
  return parents;
}

/** The same directories by name, with no "/" at the end. */
export const directoriesAbove = (path: RawPath): RawPath[] => parentsOf(path).map(withoutSlash);

export function statOf(path: Buffer | string): Promise<BigIntStats | undefined> {
  return lstat(path, { bigint: true }).catch(() => undefined);
}

/** Changes whenever the file does, except within one tick of the file system's clock. */
export function stampOf(stats: BigIntStats | undefined): string {
  return stats ? `${stats.ino}:${stats.size}:${stats.mode}:${stats.mtimeNs}:${stats.ctimeNs}` : "";
}

/** The longest that a file system's clock stands still: FAT's two seconds. */
export const COARSE_TICK_MS = 2000;
const FINE_TICK_MS = 20;

/** A stamp that equals no other if the file could still change unseen. `at` is a time before the `stat`. */
export function safeStampOf(stats: BigIntStats | undefined, at: number): string {
  if (!stats) return "";
  const tick = stats.ctimeNs % 1_000_000_000n === 0n ? COARSE_TICK_MS : FINE_TICK_MS;
  return Number(stats.ctimeMs) > at - tick ? `unsettled:${Math.random()}` : stampOf(stats);
}

const BATCH = 32;

/** Works in small batches, so that others' file operations never queue behind a whole tree's. */
export async function forEachBatched<T>(items: Iterable<T>, work: (item: T) => Promise<void>): Promise<void> {
  const all = [...items];
  for (let at = 0; at < all.length; at += BATCH) await Promise.all(all.slice(at, at + BATCH).map(work));
}
