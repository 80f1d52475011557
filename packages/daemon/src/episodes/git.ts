import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import type { Checkpoint, GitState } from "@holdfast/protocol";

/** How many changed files a checkpoint names. */
const MAX_CHANGED_FILES = 1000;
const GIT_TIMEOUT_MS = 10_000;
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;
/** Left to itself, `status` refreshes the index and may start a file monitor, and both write in the repository. */
const STATUS = "--no-optional-locks -c core.fsmonitor=false status --porcelain=v2 --branch --untracked-files=all -z";
/** How many fields come before the path, by an entry's first letter. */
const FIELDS_BEFORE_PATH: Readonly<Record<string, number>> = { "1": 8, "2": 9, u: 10, "?": 1 };

export type GitReading = Pick<Checkpoint, "git" | "gitProblem">;

/** The state of the repository that holds `directory`. It never rejects. */
export function readGit(directory: string): Promise<GitReading> {
  // A daemon that was started from a git hook has variables that name another repository.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_")));
  const options = { cwd: "/", env: { ...env, LC_ALL: "C" }, timeout: GIT_TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES };
  if (!existsSync(directory)) return Promise.resolve({ git: null, gitProblem: "The directory no longer exists." });
  return new Promise((resolve) => {
    execFile("git", ["-C", directory, ...STATUS.split(" ")], options, (error, stdout, stderr) => {
      if (!error) resolve({ git: parseStatus(stdout) });
      else if (stderr.includes("not a git repository")) resolve({ git: null });
      else if (error.code === "ENOENT") resolve({ git: null, gitProblem: "git is not on the daemon's PATH." });
      else if (error.killed) resolve({ git: null, gitProblem: "git status took too long, or said too much." });
      else resolve({ git: null, gitProblem: (stderr || error.message).trim().slice(0, 1000) });
    });
  });
}

function parseStatus(output: string): GitState {
  const state: GitState = { head: null, branch: null, changed: [], changedCount: 0 };
  const entries = output.split("\0").values();
  for (const entry of entries) {
    const words = entry.split(" ");
    const [kind = "", second = "", third = ""] = words;
    const pathIndex = FIELDS_BEFORE_PATH[kind];
    if (kind === "#" && second === "branch.oid" && third !== "(initial)") state.head = third;
    if (kind === "#" && second === "branch.head" && third !== "(detached)") state.branch = third;
    if (pathIndex === undefined) continue;
    // A rename's old path is an entry of its own.
    if (kind === "2") entries.next();
    if (++state.changedCount > MAX_CHANGED_FILES) continue;
    state.changed.push({ path: words.slice(pathIndex).join(" "), status: kind === "?" ? "??" : second });
  }
  return state;
}
