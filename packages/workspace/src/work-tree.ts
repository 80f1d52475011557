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

/** Finds the work tree that holds a directory. It starts no process, so it also answers where git is not installed. */
export async function findWorkTree(directory: string): Promise<WorkTree | undefined> {
  let root = await unlessMissing(realpath(directory));
  while (root !== undefined) {
    const tree = await workTreeAt(root);
    if (tree) return tree;
    root = dirname(root) === root ? undefined : dirname(root);
  }
  return undefined;
}
