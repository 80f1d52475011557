import { fields, integer, optional } from "./checks.js";
import { id, route } from "./common-fields.js";
import { type CommandsOf, command, typeOf } from "./descriptor.js";

/** The offer of {@link TurnChangeCommands}, of `changes` in outcomes and of `snapshots` at an open. No attach requests it. */
export const TURN_CHANGES = "turn_changes_v1";

/** A file that differs. Paths are from the top of the work tree. */
export interface ChangedFile {
  path: string;
  status: "added" | "modified" | "deleted" | "renamed";
  /** Where a renamed file was. */
  oldPath?: string;
  /** Lines. A binary file has none. */
  added: number;
  removed: number;
  binary: boolean;
}

/** How two snapshots differ. The lists may be cut short, and the totals never are. */
export interface ChangeSummary {
  status: "known";
  files: ChangedFile[];
  totalFiles: number;
  added: number;
  removed: number;
  /** Files that are too large to record. */
  skipped: string[];
  totalSkipped: number;
  /** Another session worked in the same tree meanwhile, so some of the changes may be its. */
  shared: boolean;
  /** `HEAD` moved to another commit. */
  madeCommits: boolean;
}

/** Why changes cannot be told. A newer daemon may give other causes. */
export interface UnknownChanges {
  status: "unknown";
  cause: "failed" | "timed_out" | "not_recorded" | "not_a_repository" | "no_git" | "snapshots_off" | "unknown_turn";
  /** The cause in whole sentences. It may name paths and quote git. */
  detail: string;
}

/** What a turn did to the files of its work tree. A session's turns are numbered from 1, in the order that they started. */
export type TurnChanges = { turn: number } & (ChangeSummary | UnknownChanges);

/** A session's changes, or one turn's. */
export interface DiffSummary extends ChangeSummary {
  /** The top of the work tree, where the patch applies. */
  root: string;
  /** It includes a turn that still runs, up to now. */
  running: boolean;
  /** The turns that it leaves out, as their changes are unknown. */
  unknownTurns: number[];
}

const turnChangeCommands = {
  /** Without `turn`, the whole session's. It works on closed sessions too. `patchId` is for `read_patch`. */
  get_diff: command({
    capability: TURN_CHANGES,
    params: fields({ ...route, turn: optional(integer(1)) }),
    result: typeOf<(DiffSummary & { patchId: string }) | UnknownChanges>(),
    effect: "read",
    answersLate: true,
    actsOnConversation: false,
  }),
  /** The next bytes of a patch from `offset` on, in base64. An id gives the same bytes for as long as its session is kept. */
  read_patch: command({
    capability: TURN_CHANGES,
    params: fields({ ...route, patchId: id, offset: integer(0) }),
    result: typeOf<{ data: string; more: boolean }>(),
    effect: "read",
    answersLate: true,
    actsOnConversation: false,
  }),
};
export default turnChangeCommands;

/** The commands of `turn_changes_v1`. */
export type TurnChangeCommands = CommandsOf<typeof turnChangeCommands>;
