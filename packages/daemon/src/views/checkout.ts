/** Where a session works, read from git's own files, as a status must start no process. */
import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { SessionStatus } from "@holdfast/protocol";
import type { SessionRecord } from "@holdfast/store";
import { treeRootOf } from "@holdfast/workspace";

type Checkout = SessionStatus["checkout"];

const MAX_FILE_BYTES = 4096;

/** By directory. It lasts for one turn of the event loop: a slice of a list shares it, and no later status is stale. */
const known = new Map<string, Checkout>();

export function checkoutOf({ cwd, worktree }: SessionRecord): Checkout {
  if (worktree) return { root: worktree.plan.origin, branch: worktree.plan.branch };
  if (known.size === 0) setImmediate(() => known.clear());
  if (!known.has(cwd)) {
    const root = treeRootOf(cwd);
    known.set(cwd, root === undefined ? undefined : { root, branch: branchAt(root) });
  }
  return known.get(cwd);
}

function branchAt(root: string): string | null {
  const dotGit = join(root, ".git");
  const linked = /^gitdir: (.+)/.exec(readSmallFile(dotGit))?.[1];
  const head = readSmallFile(join(linked ? resolve(root, linked) : dotGit, "HEAD"));
  const branch = /^ref: refs\/heads\/(.+)/.exec(head)?.[1];
  // A repository that keeps its refs in a reftable has this placeholder there.
  return branch === undefined || branch === ".invalid" ? null : branch;
}

function readSmallFile(path: string): string {
  try {
    const found = statSync(path);
    return found.isFile() && found.size <= MAX_FILE_BYTES ? readFileSync(path, "utf8") : "";
  } catch {
    return "";
  }
}
