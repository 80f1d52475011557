/** The command's words for changed files and worktrees. */
import type { SessionStatus, TurnChanges, TurnOutcome } from "@holdfast/agent-connection";
import { changeTotals, type EventItem, type FilesNote, filesNote, pathText } from "@holdfast/transcript";

/** A note's heading, and its lines below. */
export function filesNoteText(note: FilesNote | undefined, maxLines = Number.POSITIVE_INFINITY): string | undefined {
  if (!note) return undefined;
  const { topic, text, lines } = note;
  const shown = lines.length > maxLines ? [...lines.slice(0, maxLines), "…"] : lines;
  return [`[${topic}] ${text}`, ...shown].join("\n    ");
}

/** What a command prints for the event that it has caused. */
export function eventResultText(event: EventItem["event"]): string {
  const { text, lines } = filesNote({ type: "event", event }) as FilesNote;
  return [text, ...lines].join("\n  ");
}

/** A sentence, and the files that it concerns. */
export function withPaths(detail: string, paths: readonly string[], total = paths.length): string {
  const rest = total > paths.length ? [`and ${total - paths.length} more`] : [];
  return [detail, ...paths.map(pathText), ...rest].join("\n  ");
}

/** A turn's changes on one line, unless it had none. */
export function changesLine(outcome: TurnOutcome | undefined): string | undefined {
  return outcome && filesNote({ type: "outcome", outcome })?.text;
}

/** The last turn's changes, for a column. */
export function changesCell({ lastTurn }: SessionStatus): string | undefined {
  if (!lastTurn || !changesLine(lastTurn.outcome)) return undefined;
  const { changes } = lastTurn.outcome as { changes: TurnChanges };
  if (changes.status !== "known") return "unknown";
  return [changeTotals(changes), changes.shared && "shared", changes.totalSkipped && `${changes.totalSkipped} skipped`]
    .filter(Boolean)
    .join(", ");
}

export function worktreeRows({ worktree }: SessionStatus): [string, string][] {
  if (!worktree) return [];
  const { path, state, branch, base, origin } = worktree;
  return [
    ["worktree", state === "ready" ? path : `${path} (${state.replace("_", " ")})`],
    ["branch", `${branch}, from ${base.slice(0, 12)}`],
    ["merges into", origin],
  ];
}
