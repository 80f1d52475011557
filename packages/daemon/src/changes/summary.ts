import type { ChangedFile, ChangeSummary, UnknownChanges } from "@holdfast/protocol";
import { type Comparison, GitError } from "@holdfast/workspace";
import { describe } from "../report.js";

const DETAILS = {
  not_recorded: "The turn ran, at least in part, while nothing took snapshots, as under an older release of Holdfast.",
  not_a_repository: "The session's directory is not in a git work tree, so its changes are not recorded.",
  no_git: "Git is not installed, or is not on the daemon's PATH, so changes are not recorded.",
  snapshots_off: "Snapshots are off for this session, so its changes are not recorded.",
} as const;
const MAX_DETAIL_CHARS = 2000;

export function unknown(cause: keyof typeof DETAILS): UnknownChanges;
export function unknown(cause: UnknownChanges["cause"], detail: string): UnknownChanges;
export function unknown(cause: UnknownChanges["cause"], detail?: string): UnknownChanges {
  return { status: "unknown", cause, detail: detail ?? DETAILS[cause as keyof typeof DETAILS] };
}

/** Says why `step`, such as "The snapshot before the turn", gave no result. */
export function unknownFrom(error: unknown, step: string): UnknownChanges {
  if (error instanceof GitError && error.code === "git_missing") return unknown("no_git");
  return unknown("failed", `${step} failed: ${describe(error).slice(0, MAX_DETAIL_CHARS)}`);
}

/** A comparison as the wire has it, with at most `limit` paths in each list. */
export function summarize(
  { files, skipped }: Comparison,
  limit: number,
): Omit<ChangeSummary, "shared" | "madeCommits"> {
  const listed = files.slice(0, limit).map(
    ({ path, status, oldPath, linesAdded, linesRemoved, binary }): ChangedFile => ({
      path: path.toString(),
      status,
      ...(oldPath && { oldPath: oldPath.toString() }),
      added: linesAdded,
      removed: linesRemoved,
      binary,
    }),
  );
  return {
    status: "known",
    files: listed,
    totalFiles: files.length,
    added: files.reduce((sum, file) => sum + file.linesAdded, 0),
    removed: files.reduce((sum, file) => sum + file.linesRemoved, 0),
    skipped: skipped.slice(0, limit).map(({ path }) => path.toString()),
    totalSkipped: skipped.length,
  };
}
