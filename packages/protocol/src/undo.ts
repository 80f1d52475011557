import { fields, flag, integer, optional } from "./checks.js";
import { route } from "./common-fields.js";
import { type CommandsOf, command, typeOf } from "./descriptor.js";

/** The offer of `undo_turn`. No attach requests it. */
export const TURN_UNDO = "turn_undo_v1";

/** Why an undo or a redo does nothing, or not all. A newer daemon may give other causes. */
export interface UndoObstacle {
  cause:
    | "nothing_to_undo"
    | "nothing_to_redo"
    | "unknown_turn"
    | "not_recorded"
    | "changes_unknown"
    | "turn_running"
    | "shared"
    | "changed_since"
    | "not_restorable"
    | "in_the_way"
    | "interrupted"
    | "failed";
  /** The cause in whole sentences. */
  detail: string;
  /** The first 1,000 files that it concerns, from the top of the work tree. */
  paths: string[];
  totalPaths: number;
  /** `force` goes on past it. It then saves and replaces files that have changed since, and leaves the others here alone. */
  forcible: boolean;
}

/** A file that an undo or a redo writes or deletes, from the top of the work tree. */
export interface UndoneFile {
  path: string;
  action: "restored" | "removed";
}

/** What an undo or a redo did, or would do. */
export interface UndoResult {
  action: "undo" | "redo";
  /** `refused` changed nothing. `ready` is a dry run that would go on. `incomplete` began, and left some files as they were. */
  status: "done" | "ready" | "refused" | "incomplete";
  /** Counted from 1. It is `null` if no turn was found. */
  turn: number | null;
  /** The first 1,000. After a refusal, those that `force` would change. */
  files: UndoneFile[];
  totalFiles: number;
  /** With `done` and `ready`, those that `force` passed. */
  obstacles: UndoObstacle[];
  /** The turn made commits, which no undo takes back. */
  commitsRemain: boolean;
}

const undoCommands = {
  /** Takes back a turn's changes to files, by default the last that stand. `redo` brings back what an undo replaced. */
  undo_turn: command({
    capability: TURN_UNDO,
    params: fields({
      ...route,
      turn: optional(integer(1)),
      force: optional(flag),
      redo: optional(flag),
      dryRun: optional(flag),
    }),
    result: typeOf<UndoResult>(),
    effect: "journaled",
    answersLate: true,
    actsOnConversation: false,
  }),
};
export default undoCommands;

/** The command of `turn_undo_v1`. */
export type UndoCommands = CommandsOf<typeof undoCommands>;
