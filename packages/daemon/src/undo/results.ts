/** An undo's plan and its obstacles, as a client is told of them. */
import type { UndoObstacle, UndoResult } from "@holdfast/protocol";
import type { Hindrances, RawPath, UndoAction, UndoPlan, Unfinished } from "@holdfast/workspace";

const MAX_LISTED_PATHS = 1000;

const shown = (path: RawPath): string => Buffer.from(path, "latin1").toString();

export function obstacle(cause: UndoObstacle["cause"], detail: string, paths: RawPath[] = []): UndoObstacle {
  return {
    cause,
    detail,
    paths: paths.slice(0, MAX_LISTED_PATHS).map(shown),
    totalPaths: paths.length,
    forcible: false,
  };
}

export function forcible(found: UndoObstacle): UndoObstacle {
  return { ...found, forcible: true };
}

export function refusal(action: UndoAction, turn: number | null, cause: UndoObstacle): UndoResult {
  return { action, status: "refused", turn, files: [], totalFiles: 0, obstacles: [cause], commitsRemain: false };
}

export function filesOf(replacements: UndoPlan["replacements"]): Pick<UndoResult, "files" | "totalFiles"> {
  const listed = replacements.slice(0, MAX_LISTED_PATHS);
  return {
    files: listed.map(({ path, to }) => ({ path: shown(path), action: to ? "restored" : "removed" })),
    totalFiles: replacements.length,
  };
}

export function obstaclesOf(action: UndoAction, { changed, unrestorable, blocked }: Hindrances): UndoObstacle[] {
  const since = action === "undo" ? "the turn ended" : "the undo";
  const inexact =
    "Files cannot be restored exactly: they are too large, unreadable, a nested repository's own, or in a read-only directory.";
  const inTheWay =
    "Something that is not saved is in the way of files: an ignored or large file, a link, or a directory with other files.";
  return [
    obstacle("changed_since", `Files have changed since ${since}.`, changed),
    obstacle("not_restorable", inexact, unrestorable),
    obstacle("in_the_way", inTheWay, blocked),
  ]
    .filter(({ totalPaths }) => totalPaths > 0)
    .map(forcible);
}

/** The result of a plan that has run, from the one that it was to give. */
export function resultAfter(planned: UndoResult, plan: UndoPlan, { changed, failed, error }: Unfinished): UndoResult {
  const left = new Set([...changed, ...failed]);
  if (left.size === 0) return planned;
  const obstacles = [
    obstacle("changed_since", `Files changed while the ${plan.action} was under way, and were left alone.`, changed),
    obstacle("failed", `Files could not be written: ${error}`, failed),
  ].filter(({ totalPaths }) => totalPaths > 0);
  const files = filesOf(plan.replacements.filter(({ path }) => !left.has(path)));
  return { ...planned, status: "incomplete", ...files, obstacles };
}

/** The replacements that a plan is known to have made. */
export function madeBy({ replacements }: UndoPlan, { status, files }: UndoResult): UndoPlan["replacements"] {
  const listed = new Set(files.map(({ path }) => path));
  return status === "done" ? replacements : replacements.filter(({ path }) => listed.has(shown(path)));
}

/** The result of a plan of which any part may have run. */
export function resultInDoubt(planned: UndoResult, cause: "interrupted" | "failed", detail: string): UndoResult {
  const doubt = {
    ...obstacle(cause, detail),
    paths: planned.files.map(({ path }) => path),
    totalPaths: planned.totalFiles,
  };
  return { ...planned, status: "incomplete", files: [], totalFiles: 0, obstacles: [doubt] };
}
