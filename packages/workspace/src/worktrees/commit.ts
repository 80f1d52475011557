/** Turns a worktree's work into a commit that has none of the copied files, in its tree or its history. */
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { branchRef, clearBranchLocks } from "./branch.js";
import { Git } from "./git.js";
import { gitDirectory, readRecord } from "./record.js";
import { Refusal } from "./refusal.js";
import { withScratchIndex } from "./scratch-index.js";
import type { Worktree } from "./types.js";

export interface MergeOptions {
  /** For the commit of what is left. */
  message: string;
  /** No file, index or ref changes, and no hook runs. */
  dryRun?: boolean;
}

/** Returns the commit to merge into `target`. */
export async function commitWork(worktree: Worktree, target: string, options: MergeOptions): Promise<string> {
  const git = Git.ofWorktree(worktree);
  const copied = await copiedFiles(worktree, git, target);
  if (!options.dryRun) await clearBranchLocks(worktree);
  const tip = await commitLeftovers(worktree, git, copied, options);
  const clean = await withoutCopies(worktree, git, { tip, target, copied }, options);
  if (clean !== tip && !options.dryRun) {
    await git.run(["update-ref", "-m", "holdfast: leave out the copied files", branchRef(worktree), clean, tip]);
  }
  return clean;
}

/** A file that the user has since committed, and the branch has taken in, is a tracked file like any other. */
async function copiedFiles(worktree: Worktree, git: Git, target: string): Promise<Set<string>> {
  const copied = new Set((await readRecord(worktree)).copied);
  const shared = copied.size > 0 && (await git.query(["merge-base", target, "HEAD"]));
  for (const file of shared ? await git.paths(["ls-tree", "-r", "-z", "--name-only", shared]) : []) copied.delete(file);
  return copied;
}

function commitLeftovers(worktree: Worktree, real: Git, copied: Set<string>, options: MergeOptions): Promise<string> {
  const realIndex = join(gitDirectory(worktree), "index");
  return withScratchIndex(worktree, real, realIndex, async (git, index) => {
    await git.run(["add", "--update"]);
    // A nested repository ends in a slash. A link to it would merge none of its files, so it stays as unmerged work.
    const left = new Set([...copied].map((file) => Buffer.from(file).toString("latin1")));
    const untracked = await git.paths(["ls-files", "-z", "--others", "--exclude-standard"], "latin1");
    const added = untracked.filter((file) => !left.has(file) && !file.endsWith("/"));
    await git.run(["update-index", "--add", "--replace", "-z", "--stdin"], pathList(added, "latin1"));
    const tree = await treeWithout(git, copied);
    const isChanged = tree !== (await git.text(["rev-parse", "HEAD^{tree}"]));
    if (isChanged && options.dryRun) return commitTree(git, tree, ["HEAD"], options);
    if (isChanged) await commitWithHooks(git, options.message);
    if (!options.dryRun) await rename(index, realIndex);
    return real.text(["rev-parse", "HEAD"]);
  });
}

async function commitWithHooks(git: Git, message: string): Promise<void> {
  const args = [
    ...(await identity(git)),
    "-c",
    "maintenance.auto=false",
    "commit",
    "--quiet",
    "--cleanup=whitespace",
    "--file=-",
  ];
  const { exitCode, stdout, stderr } = await git.attempt(args, Buffer.from(message));
  if (exitCode === 0) return;
  const detail = `Git or a hook refused the commit. Mend that, or commit in ${git.cwd} yourself.`;
  throw new Refusal("commit_failed", `${detail}\n${`${stdout}${stderr}`.slice(-2000)}`.trim());
}

/** A secret that a later commit deletes would still be in the history, so the commits become one. */
async function withoutCopies(
  worktree: Worktree,
  git: Git,
  { tip, target, copied }: { tip: string; target: string; copied: Set<string> },
  options: MergeOptions,
): Promise<string> {
  if (copied.size === 0) return tip;
  const range = [tip, "--not", target, worktree.base, "--"];
  const flags = ["--stdin", "-r", "-c", "-z", "--root", "--name-only", "--no-commit-id"];
  const touched = await git.run(["diff-tree", ...flags], await git.run(["rev-list", ...range]));
  if (
    !touched
      .toString()
      .split("\0")
      .some((file) => copied.has(file))
  )
    return tip;
  const edges = (await git.lines(["rev-list", "--boundary", ...range])).filter((line) => line.startsWith("-"));
  const parents = await git.lines(["merge-base", "--independent", ...edges.map((line) => line.slice(1))]);
  const tree = await withScratchIndex(worktree, git, undefined, async (scratch) => {
    await scratch.run(["read-tree", tip]);
    return treeWithout(scratch, copied);
  });
  const [only, other] = parents;
  if (only && !other && tree === (await git.text(["rev-parse", `${only}^{tree}`]))) return only;
  const messages = await git.text(["log", "--reverse", "--no-show-signature", "--format=%B", ...range]);
  return commitTree(git, tree, parents, { ...options, message: messages });
}

async function treeWithout(git: Git, files: Set<string>): Promise<string> {
  await git.run(["update-index", "--force-remove", "-z", "--stdin"], pathList([...files], "utf8"));
  return git.text(["write-tree"]);
}

export async function commitTree(git: Git, tree: string, parents: string[], options: MergeOptions): Promise<string> {
  const signs = !options.dryRun && (await git.query(["config", "--type=bool", "commit.gpgSign"])) === "true";
  const args = ["commit-tree", ...(signs ? ["-S"] : []), ...parents.flatMap((parent) => ["-p", parent]), tree];
  return git.text([...(await identity(git)), ...args], Buffer.from(`${options.message.trim()}\n`));
}

/** Options that fill in what the user's identity lacks. */
export async function identity(git: Git): Promise<string[]> {
  if ((await git.query(["var", "GIT_AUTHOR_IDENT"])) && (await git.query(["var", "GIT_COMMITTER_IDENT"]))) return [];
  const name = (await git.query(["config", "user.name"])) || "Holdfast";
  const email = (await git.query(["config", "user.email"])) || "holdfast@localhost";
  return ["-c", `user.name=${name}`, "-c", `user.email=${email}`];
}

function pathList(files: string[], encoding: BufferEncoding): Buffer {
  return Buffer.from(files.map((file) => `${file}\0`).join(""), encoding);
}
