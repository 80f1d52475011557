/** Chooses a worktree's place, branch and base. The repository is only read. */
import { randomBytes } from "node:crypto";
import { mkdir, realpath } from "node:fs/promises";
import { join, relative } from "node:path";
import { directoriesAbove } from "../snapshots/paths.js";
import { findWorkTree, type WorkTree } from "../work-tree.js";
import { currentBranch, resolveCommit } from "./checkout.js";
import { Git } from "./git.js";
import { type Worktree, WorktreeError, type WorktreeRequest } from "./types.js";

const MAX_NAME_LENGTH = 48;

export async function planWorktree(request: WorktreeRequest): Promise<Worktree> {
  const { cwd, directory, reserved = [] } = request;
  const { root: origin, commonDir: repository } = await requireCheckout(cwd);
  const git = new Git(origin);
  const base = await resolveBase(git, request.base);
  const name = safeName(request.name);
  const branches = await git.lines(["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"]);
  await mkdir(directory, { recursive: true, mode: 0o700 });
  const path = join(await realpath(directory), `${name}-${randomBytes(4).toString("hex")}`);
  return {
    path,
    cwd: join(path, relative(origin, await realpath(cwd))),
    branch: freeBranch(name, [...branches, ...reserved]),
    base,
    origin,
    originBranch: await currentBranch(git),
    repository,
  };
}

async function requireCheckout(cwd: string): Promise<WorkTree> {
  const { stdout, stderr } = await new Git(cwd).attempt(["rev-parse", "--is-bare-repository", "--is-inside-work-tree"]);
  const [isBare, isInside] = stdout.toString().split("\n");
  const tree = isInside === "true" && (await findWorkTree(cwd));
  if (tree) return tree;
  if (isBare === "true") {
    throw new WorktreeError("bare_repository", `${cwd} is a bare repository. Begin in a checkout of it.`);
  }
  const cause = stderr.includes("not a git repository") ? "" : stderr;
  const message = `${cwd} is not in a git checkout. Begin in one, or make one with git init.\n${cause}`;
  throw new WorktreeError("not_a_repository", message.trim());
}

async function resolveBase(git: Git, base: string | undefined): Promise<string> {
  const commit = await resolveCommit(git, base ?? "HEAD");
  if (commit) return commit;
  throw base === undefined
    ? new WorktreeError("no_commit", `${git.cwd} has no commit yet, and a worktree begins at one. Commit first.`)
    : new WorktreeError("bad_base", `The base names no commit. Give a branch, a tag or a commit's id, not: ${base}`);
}

function safeName(text: string): string {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "");
  return (plain.match(/\w+/g)?.join("-") ?? "task").slice(0, MAX_NAME_LENGTH);
}

/** A branch is a file, so it cannot be another's directory, or on some systems differ from another only in case. */
function freeBranch(name: string, branches: string[]): string {
  const lower = branches.map((branch) => branch.toLowerCase());
  const taken = new Set(lower.flatMap((branch) => [branch, ...directoriesAbove(branch)]));
  const wanted = `holdfast${lower.includes("holdfast") ? "-" : "/"}${name}`;
  let branch = wanted;
  for (let number = 2; taken.has(branch.toLowerCase()); number++) branch = `${wanted}-${number}`;
  return branch;
}
