/** The user's files that a merge would overwrite. Git would overwrite ignored ones without a word. */
import type { Stats } from "node:fs";
import { lstat, readdir } from "node:fs/promises";
import { unlessMissing } from "../missing.js";
import { absolute, directoriesAbove } from "../snapshots/paths.js";
import type { Git } from "./git.js";

export interface Move {
  from: string;
  to: string;
}

/** Paths are read as Latin-1, which keeps every byte of a name that is not UTF-8. */
const BYTES = "latin1";

/** `git` has a scratch copy of the checkout's index. `written` are files that an interrupted merge has got to. */
export async function filesInTheWay(git: Git, { from, to }: Move, written?: Set<string>): Promise<string[]> {
  const list = (...args: string[]): Promise<string[]> => changedPaths(git, args);
  const changed = new Set(await list("diff-tree", "-r", from, to));
  const added = new Set(await list("diff-tree", "-r", "--diff-filter=A", from, to));
  const parents = new Set([...added].flatMap(directoriesAbove));
  await git.attempt(["update-index", "-q", "--refresh"]);
  const unlikeResult = written && new Set(await list("diff-index", "--cached", to));
  const staged = (await list("diff-index", "--cached", from)).filter((file) => unlikeResult?.has(file) ?? true);
  // A merge that resumes overwrites by force, so a file whose edits git does not look for counts as edited.
  const unwatched = written
    ? (await git.paths(["ls-files", "-v", "-z"], BYTES)).filter((entry) => entry[0] !== "H")
    : [];
  const edited = [
    ...(await list("diff-files", "--ignore-submodules")),
    ...unwatched.map((entry) => entry.slice(2)),
  ].filter((file) => !written?.has(file));
  const found = [...staged, ...edited].filter(
    (file) => changed.has(file) || parents.has(file) || directoriesAbove(file).some((parent) => added.has(parent)),
  );
  const untracked: string[] = [];
  for (const path of parents) if ((await entryAt(git, path))?.isDirectory() === false) untracked.push(path);
  for (const path of added) {
    // Below a link that the merge replaces, these would be the files of the link's target.
    if (await isBelowFile(git, path, changed)) continue;
    for await (const file of filesAt(git, path)) untracked.push(file);
  }
  const isUsers = (file: string): boolean => (added.has(file) ? !written?.has(file) : !changed.has(file));
  return [...new Set([...found, ...untracked.filter(isUsers)])]
    .map((file) => Buffer.from(file, BYTES).toString())
    .sort();
}

/** The merge's files that hold nothing of the user's: those that are as it leaves them, missing, or still empty. */
export async function writtenFiles(git: Git, { from, to }: Move): Promise<Set<string>> {
  await git.run(["read-tree", to]);
  await git.attempt(["update-index", "-q", "--refresh"]);
  const unlike = new Set(await changedPaths(git, ["diff-files"]));
  const deleted = new Set(await changedPaths(git, ["diff-tree", "-r", "--diff-filter=D", from, to]));
  const written = new Set<string>();
  for (const file of await changedPaths(git, ["diff-tree", "-r", from, to])) {
    const entry = await entryAt(git, file);
    if (!entry?.size || entry.isDirectory() || !(unlike.has(file) || deleted.has(file))) written.add(file);
  }
  return written;
}

function changedPaths(git: Git, args: string[]): Promise<string[]> {
  return git.paths([...args.slice(0, 1), "-z", "--name-only", "--no-renames", ...args.slice(1), "--"], BYTES);
}

async function isBelowFile(git: Git, path: string, changed: Set<string>): Promise<boolean> {
  const parent = directoriesAbove(path).find((each) => changed.has(each));
  return parent !== undefined && !(await entryAt(git, parent))?.isDirectory();
}

async function* filesAt(git: Git, path: string): AsyncGenerator<string> {
  const entry = await entryAt(git, path);
  if (entry?.isDirectory()) {
    for (const name of await readdir(absolute(git.cwd, path), BYTES)) yield* filesAt(git, `${path}/${name}`);
  } else if (entry) yield path;
}

function entryAt(git: Git, path: string): Promise<Stats | undefined> {
  return unlessMissing(lstat(absolute(git.cwd, path)));
}
