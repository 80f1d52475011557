/** The words for what happened to files, which every view and the brief share. */
import type { ChangedFile, ChangeSummary, TurnChanges, UndoResult } from "@holdfast/protocol";
import type { EventItem, OutcomeItem } from "./items.js";

const NAMED_SKIPPED_FILES = 3;
/** One very long name must not push every count off the screen. */
const MAX_NAME_COLUMN = 80;

/** What happened to files. Each of `lines` is one line, whatever a file's name holds. */
export interface FilesNote {
  topic: "changes" | "undo" | "redo" | "worktree" | "set-up" | "merge" | "discard";
  text: string;
  lines: string[];
  /** It tells of a failure, a refusal, or changes that are unknown. */
  isWarning: boolean;
}

/** The note for a turn's changes, or for an event of an undo or a worktree. Any other item has none. */
export function filesNote(
  item: Pick<OutcomeItem, "type" | "outcome"> | Pick<EventItem, "type" | "event">,
): FilesNote | undefined {
  if (item.type === "outcome") return "changes" in item.outcome ? changesNote(item.outcome.changes) : undefined;
  const { event } = item;
  switch (event.type) {
    case "turn_undone":
      return undoNote(event);
    case "worktree_created": {
      const text = `Made ${pathText(event.path)} on the branch ${event.branch}, from ${event.base.slice(0, 12)}`;
      return {
        topic: "worktree",
        text,
        lines: event.copied.map((path) => `copied ${pathText(path)}`),
        isWarning: false,
      };
    }
    case "setup_started":
      return { topic: "set-up", text: `$ ${event.command}`, lines: [], isWarning: false };
    case "setup_ended":
      return {
        topic: "set-up",
        text: event.outcome.detail,
        lines: [],
        isWarning: event.outcome.status !== "succeeded",
      };
    case "worktree_merge":
    case "worktree_discard": {
      const { detail, files, status } = event.result;
      const topic = event.type === "worktree_merge" ? "merge" : "discard";
      return { topic, text: detail, lines: files.map(pathText), isWarning: status === "refused" };
    }
    default:
      return undefined;
  }
}

/** Such as `2 files +14 -3`. */
export function changeTotals({ totalFiles, added, removed }: ChangeSummary): string {
  return totalFiles === 0 ? "no files" : `${count(totalFiles, "file")} +${added} -${removed}`;
}

/** A line for each file that changed, and for each that was skipped. `aligned` puts the counts in a column. */
export function changeLines(
  { files, totalFiles, skipped, totalSkipped }: ChangeSummary,
  { aligned = false }: { aligned?: boolean } = {},
): string[] {
  const longest = aligned ? files.reduce((most, file) => Math.max(most, nameOf(file).length), 0) : 0;
  const width = Math.min(longest, MAX_NAME_COLUMN);
  return [
    ...withRest(
      files.map((file) => fileLine(file, width)),
      totalFiles,
    ),
    ...withRest(
      skipped.map((path) => `skipped  ${pathText(path)}`),
      totalSkipped,
    ),
  ];
}

/** A path as it is, or quoted if it could break or pass for a line. */
export function pathText(path: string): string {
  return /[\p{Cc}"]|^\s|\s$/u.test(path) ? JSON.stringify(path) : path;
}

function changesNote(changes: TurnChanges | undefined): FilesNote | undefined {
  if (!changes) return undefined;
  const turn = `Turn ${changes.turn}`;
  if (changes.status !== "known") {
    const text = `${turn}: changes unknown. ${changes.detail.trim().replace(/\s*\n\s*/g, " ")}`;
    return { topic: "changes", text, lines: [], isWarning: true };
  }
  const { totalFiles, totalSkipped, skipped, shared, madeCommits } = changes;
  if (totalFiles === 0 && totalSkipped === 0 && !madeCommits) return undefined;
  const names = withRest(skipped.slice(0, NAMED_SKIPPED_FILES).map(pathText), totalSkipped).join(", ");
  const parts = [
    `${turn}: ${changeTotals(changes)}`,
    madeCommits && "made commits",
    shared && "shared with another session",
    totalSkipped > 0 && `skipped as too large or unreadable: ${names}`,
  ];
  return { topic: "changes", text: parts.filter(Boolean).join("; "), lines: changeLines(changes), isWarning: false };
}

function nameOf({ path, oldPath }: ChangedFile): string {
  return oldPath === undefined ? pathText(path) : `${pathText(oldPath)} -> ${pathText(path)}`;
}

function fileLine(file: ChangedFile, width: number): string {
  const { status, added, removed, binary } = file;
  const name = nameOf(file).padEnd(width);
  return `${status.padEnd(8)} ${name}  ${binary ? "binary" : `+${added} -${removed}`}`;
}

function undoNote({ action, status, turn, files, totalFiles, obstacles, commitsRemain }: UndoResult): FilesNote {
  const isWarning = status !== "done";
  const verb = `${action === "undo" ? "Took" : "Brought"} back${isWarning ? " part of" : ""}`;
  const commits = commitsRemain && action === "undo" ? ". The commits that it made remain." : "";
  const lines = [
    ...withRest(
      files.map(({ action, path }) => `${action.padEnd(8)} ${pathText(path)}`),
      totalFiles,
    ),
    ...obstacles.flatMap(({ detail, paths, totalPaths }) => [
      `${isWarning ? "" : "Overridden by force: "}${detail.replace(/\s*\n\s*/g, " ")}`,
      ...withRest(paths.map(pathText), totalPaths).map((line) => `  ${line}`),
    ]),
  ];
  return { topic: action, text: `${verb} turn ${turn}: ${count(totalFiles, "file")}${commits}`, lines, isWarning };
}

function withRest(shown: string[], total: number): string[] {
  return total > shown.length ? [...shown, `and ${total - shown.length} more`] : shown;
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
