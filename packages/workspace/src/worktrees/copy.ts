/** Copies what git does not bring, such as `.env`, from the checkout to its worktree. */
import { constants, copyFile, lstat, mkdir, readlink, rm, symlink } from "node:fs/promises";
import { dirname, isAbsolute, join, normalize, relative, resolve } from "node:path";
import { unlessMissing } from "../missing.js";
import { directoriesAbove } from "../snapshots/paths.js";
import { Git } from "./git.js";
import { readRecord, updateRecord } from "./record.js";
import type { CopiedFiles, Worktree } from "./types.js";

/** `entries` are files, directories or globs from the checkout's root. */
export async function copyIntoWorktree(worktree: Worktree, entries: readonly string[]): Promise<CopiedFiles> {
  const tracked = new Set(await Git.ofWorktree(worktree).paths(["ls-files", "-z"]));
  const directories = new Set([...tracked].flatMap(directoriesAbove));
  // A tracked link above a file could lead the copy out of the worktree.
  const isFree = (file: string): boolean =>
    !file.endsWith("/") &&
    !directories.has(file) &&
    ![file, ...directoriesAbove(file)].some((path) => tracked.has(path));
  const files = new Set<string>();
  const missing: string[] = [];
  const skipped: string[] = [];
  for (const entry of entries) {
    const found = leadsOutside(entry) ? undefined : await matches(worktree.origin, entry);
    const free = found?.filter(isFree) ?? [];
    for (const file of free) files.add(file);
    if (found?.length === 0) missing.push(entry);
    else if (free.length === 0) skipped.push(entry);
  }
  // They are recorded first, so that no copy is ever taken for work.
  await updateRecord(worktree, { copied: [...new Set([...((await readRecord(worktree)).copied ?? []), ...files])] });
  const copied: string[] = [];
  for (const file of files) ((await copyOne(worktree, file)) ? copied : missing).push(file);
  return { copied, missing, skipped };
}

function leadsOutside(entry: string): boolean {
  return isAbsolute(entry) || entry.includes("\0") || normalize(entry).split("/")[0] === "..";
}

/** Git follows no link on the way, and never lists `.git`. */
function matches(origin: string, entry: string): Promise<string[]> {
  return new Git(origin).paths(["ls-files", "-z", "--cached", "--others", "--", `:(glob)${normalize(entry)}`]);
}

async function copyOne({ origin, path }: Worktree, file: string): Promise<boolean> {
  const [from, to] = [join(origin, file), join(path, file)];
  const stats = await unlessMissing(lstat(from));
  if (!stats?.isFile() && !stats?.isSymbolicLink()) return false;
  await mkdir(dirname(to), { recursive: true });
  await rm(to, { force: true });
  if (stats.isFile()) await copyFile(from, to, constants.COPYFILE_FICLONE);
  else {
    const text = await readlink(from);
    const target = resolve(dirname(from), text);
    await symlink(leadsOutside(relative(origin, target)) ? target : text, to);
  }
  return true;
}
