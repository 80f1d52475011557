/**
 * Moves the checkout to a finished merge commit, as a fast-forward does. `git merge` is not used, because nothing would
 * tell the lock and the files that a killed one leaves from the user's own.
 */
import { link, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { unlessMissing } from "../missing.js";
import type { WorkTree } from "../work-tree.js";
import { currentBranch, findOrigin } from "./checkout.js";
import { identity } from "./commit.js";
import { Git } from "./git.js";
import { filesInTheWay, type Move, writtenFiles } from "./in-the-way.js";
import { gitDirectory, ownerMark, readRecord, updateRecord } from "./record.js";
import { Refusal } from "./refusal.js";
import { withScratchIndex } from "./scratch-index.js";
import { type Worktree, WorktreeError } from "./types.js";

export async function advanceCheckout(
  worktree: Worktree,
  checkout: WorkTree,
  move: Move,
  dryRun = false,
): Promise<void> {
  const git = new Git(checkout.root);
  const index = join(checkout.gitDir, "index");
  const { isMerging = false } = await readRecord(worktree);
  const switchFiles = (mode: string, { from, to }: Move): Promise<void> =>
    withScratchIndex(worktree, git, index, async (scratch, copy) => {
      await scratch.attempt(["update-index", "-q", "--refresh"]);
      await scratch.run(["read-tree", mode, "-u", "--no-recurse-submodules", from, to]);
      await rename(copy, index);
    });
  if (dryRun) {
    if (![undefined, ownerMark(worktree)].includes(await lockOwner(checkout))) throw locked(checkout);
    return requireClearWay(worktree, git, index, move, isMerging);
  }
  await lockIndex(worktree, checkout);
  try {
    if ((await git.text(["rev-parse", "HEAD"])) !== move.from) {
      throw new Refusal("checkout_busy", `${checkout.root} has just moved to another commit. Merge again.`);
    }
    await requireClearWay(worktree, git, index, move, isMerging);
    await updateRecord(worktree, { isMerging: true });
    await switchFiles(isMerging ? "--reset" : "-m", move).catch((error: Error) => {
      const next = `Some files in ${checkout.root} may be merged already. Mend the cause, and merge again to finish.`;
      throw new WorktreeError("git_failed", `${error.message}\n${next}`);
    });
    const update = ["update-ref", "-m", `merge ${worktree.branch}`, "HEAD", move.to, move.from];
    const { exitCode, stderr } = await git.attempt([...(await identity(git)), ...update]);
    if (exitCode !== 0) await switchFiles("-m", { from: move.to, to: move.from });
    await updateRecord(worktree, { isMerging: false });
    if (exitCode !== 0)
      throw new Refusal("checkout_busy", `Git or a hook would not move the branch.\n${stderr}`.trim());
  } finally {
    await rm(lockOf(checkout), { force: true });
  }
}

async function requireClearWay(
  worktree: Worktree,
  git: Git,
  index: string,
  move: Move,
  resumes: boolean,
): Promise<void> {
  const written = resumes
    ? await withScratchIndex(worktree, git, undefined, (each) => writtenFiles(each, move))
    : undefined;
  await withScratchIndex(worktree, git, index, async (scratch) => {
    const detail = `The merge would overwrite uncommitted files in ${git.cwd}. Commit, stash or move them.`;
    const files = await filesInTheWay(scratch, move, written);
    if (files.length > 0) throw new Refusal("changes_in_the_way", detail, files);
    // Only this sees an edit to a file that is marked assume-unchanged or skip-worktree.
    const { exitCode, stderr } = await scratch.attempt(["read-tree", "--dry-run", "-m", "-u", move.from, move.to]);
    const file = /'(.*)'/s.exec(stderr)?.[1];
    if (exitCode === 0 || (file && written?.has(Buffer.from(file).toString("latin1")))) return;
    throw new Refusal("changes_in_the_way", file ? detail : `${detail}\n${stderr}`, file ? [file] : []);
  });
}

function lockOf({ gitDir }: WorkTree): string {
  return join(gitDir, "index.lock");
}

function lockOwner(checkout: WorkTree): Promise<string | undefined> {
  return unlessMissing(readFile(lockOf(checkout), "utf8"));
}

function locked(checkout: WorkTree): Refusal {
  const next = `If none does, delete ${lockOf(checkout)}.`;
  return new Refusal("checkout_busy", `Another git command seems to run in ${checkout.root}. ${next}`);
}

/** A link appears with its content, so the lock never lacks its mark. */
async function lockIndex(worktree: Worktree, checkout: WorkTree): Promise<void> {
  const marked = join(gitDirectory(worktree), "holdfast-lock");
  await writeFile(marked, ownerMark(worktree));
  try {
    // Some file systems have no hard links.
    await link(marked, lockOf(checkout)).catch(() => writeFile(lockOf(checkout), ownerMark(worktree), { flag: "wx" }));
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "EEXIST" ? locked(checkout) : error;
  }
}

/** Removes the locks that a killed merge of this worktree left in the checkout. */
export async function releaseCheckout(worktree: Worktree): Promise<void> {
  const checkout = await findOrigin(worktree);
  if (!checkout || (await lockOwner(checkout)) !== ownerMark(worktree)) return;
  // No commit, switch or reset of the user's gets as far as these while the index is locked.
  const branch = await currentBranch(new Git(checkout.root));
  if (branch) await rm(join(checkout.commonDir, "refs/heads", `${branch}.lock`), { force: true });
  await rm(join(checkout.gitDir, "HEAD.lock"), { force: true });
  await rm(lockOf(checkout));
}
