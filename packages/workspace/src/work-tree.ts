import { existsSync, realpathSync, statSync } from "node:fs";
import { readFile, realpath, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { unlessMissing } from "./missing.js";

/** A git work tree. Its paths are absolute, with links resolved. */
export interface WorkTree {
  root: string;
  /** Holds this tree's `HEAD` and index. */
  gitDir: string;
  /** Holds the objects and refs, and is the same for all work trees of a repository. */
  commonDir: string;
}

async function readPointer(file: string, prefix: string): Promise<string | undefined> {
  const text = await unlessMissing(readFile(file, "utf8"));
  if (!text?.startsWith(prefix)) return undefined;
  return await unlessMissing(realpath(resolve(dirname(file), text.slice(prefix.length).replace(/[\r\n]+$/, ""))));
}

async function workTreeAt(root: string): Promise<WorkTree | undefined> {
  const dotGit = join(root, ".git");
  const found = await unlessMissing(stat(dotGit));
  if (!found) return undefined;
  const gitDir = found.isFile() ? await readPointer(dotGit, "gitdir: ") : await realpath(dotGit);
  if (gitDir === undefined || !(await unlessMissing(stat(join(gitDir, "HEAD"))))) return undefined;
  return { root, gitDir, commonDir: (await readPointer(join(gitDir, "commondir"), "")) ?? gitDir };
}

/** The real path of the nearest directory with a `.git`, from `directory` up. It runs no git, and answers at once. */
export function treeRootOf(directory: string): string | undefined {
  try {
    for (let path = realpathSync.native(directory); ; path = dirname(path)) {
      const found = statSync(join(path, ".git"), { throwIfNoEntry: false });
      if (found && (found.isFile() || existsSync(join(path, ".git", "HEAD")))) return path;
      if (dirname(path) === path) return undefined;
    }
  } catch {
    return undefined;
  }
}

/** Finds the work tree that holds a directory. It starts no process, so it also answers where git is not installed. */
export async function findWorkTree(directory: string): Promise<WorkTree | undefined> {
  const root = treeRootOf(directory);
  if (root === undefined) return undefined;
  return (await workTreeAt(root)) ?? (dirname(root) === root ? undefined : await findWorkTree(dirname(root)));
}
