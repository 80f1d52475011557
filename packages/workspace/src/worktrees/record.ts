/** What is remembered of a worktree. It lies beside it, where neither `git clean` nor `git worktree prune` reaches. */
import { readFile, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { unlessMissing } from "../missing.js";
import { replaceFile } from "../synced-files.js";
import type { Worktree } from "./types.js";

interface WorktreeRecord {
  /** `@holdfast/config` reads this. */
  origin: string;
  /** It is being made or removed, so its files are nobody's work. */
  isPartial?: boolean;
  copied?: string[];
  /** A merge has begun to write the checkout's files. */
  isMerging?: boolean;
}

export async function readRecord({ path, origin }: Worktree): Promise<WorktreeRecord> {
  const text = await unlessMissing(readFile(`${path}.json`, "utf8"));
  return text === undefined ? { origin } : (JSON.parse(text) as WorktreeRecord);
}

export async function updateRecord(worktree: Worktree, change: Partial<WorktreeRecord>): Promise<void> {
  const text = JSON.stringify({ ...(await readRecord(worktree)), ...change });
  await replaceFile(`${worktree.path}.json`, text);
}

export async function removeRecord({ path }: Worktree): Promise<void> {
  await rm(`${path}.json.new`, { force: true });
  await rm(`${path}.json`, { force: true });
}

/** Git names this after the worktree's directory, whose random ending no other has. */
export function gitDirectory({ repository, path }: Worktree): string {
  return join(repository, "worktrees", basename(path));
}

/** What marks a branch or a lock as made for this worktree. */
export function ownerMark({ path }: Worktree): string {
  return `holdfast: worktree ${basename(path)}`;
}
