import { fields, fieldsOf, flag, listOf, optional, systemText, textWhere } from "./checks.js";
import { launchEnv, route } from "./common-fields.js";
import controlCommands, { type OpenSessionParams, type SessionStatus } from "./control.js";
import type { LaunchEnv } from "./core.js";
import { type CommandsOf, command, typeOf } from "./descriptor.js";

/** The offer of {@link WorktreeCommands}, and of `worktree` in a status. No attach requests it. */
export const WORKTREES = "worktrees_v1";

/** How a session's worktree is made. */
export interface WorktreeOptions {
  /** The commit that its branch starts from. The default is `HEAD`. */
  base?: string;
  /** Files to copy there, relative to the checkout's root. A merge never commits them. */
  copy?: readonly string[];
  /** A shell command that runs there before any prompt. Empty text is none. */
  setup?: string;
}

/** A session's git worktree. */
export interface WorktreeStatus {
  /** Its root. */
  path: string;
  branch: string;
  /** The commit that the branch started from. */
  base: string;
  /** The root of the checkout that it came from, and that it merges into. */
  origin: string;
  /** The directory in that checkout where the session was opened. Its config and consent are the session's. */
  originCwd: string;
  /** Only a `ready` one takes prompts. `interrupted` is a copied home's word for what its original had under way. */
  state: "creating" | "setting_up" | "setup_failed" | "ready" | "removed" | "interrupted";
}

/** How a set-up command ended. `interrupted` means that its daemon ended or its session was closed. */
export interface SetupOutcome {
  status: "succeeded" | "failed" | "timed_out" | "interrupted";
  exitCode?: number;
  /** The same, in a sentence. */
  detail: string;
}

/** What a merge did, or would do. */
export interface MergeResult {
  /** With `refused`, nothing has changed in the checkout. */
  status: "merged" | "up_to_date" | "refused";
  cause?: "conflict" | "in_the_way" | "busy" | "interrupted" | "failed";
  /** What happened and what to do next, in a sentence or two. */
  detail: string;
  /** The files that conflict or are in the way, or else those that the merge changes. */
  files: string[];
  branch: string;
  origin: string;
  /** The checkout's commit after the merge. */
  commit?: string;
}

/** What a discard did, or would do. */
export interface DiscardResult {
  /** With `refused`, the worktree and its branch are kept. */
  status: "discarded" | "refused";
  cause?: "unmerged" | "in_use" | "interrupted" | "failed";
  /** What happened and what to do next, in a sentence or two. */
  detail: string;
  /** The files with changes that are not committed. */
  files: string[];
  /** How many commits are not merged. */
  commits: number;
  path: string;
  branch: string;
}

/** What happens to a session's worktree, in its log. */
export type WorktreeEvent =
  /** `missing` are the entries of `copy` that match nothing, and `skipped` what could not be copied. */
  | {
      type: "worktree_created";
      path: string;
      branch: string;
      base: string;
      copied: string[];
      missing?: string[];
      skipped?: string[];
    }
  | { type: "setup_started"; command: string }
  /** Its stdout and stderr, as they came. */
  | { type: "setup_output"; text: string }
  | { type: "setup_ended"; outcome: SetupOutcome }
  | { type: "worktree_merge"; result: MergeResult }
  | { type: "worktree_discard"; result: DiscardResult };

const filledText = textWhere((value) => value !== "" && systemText(value));
const worktree = fieldsOf<WorktreeOptions>({
  base: optional(filledText),
  copy: optional(listOf(filledText)),
  setup: optional(systemText),
});

const worktreeCommands = {
  /**
   * As `open_session`, but a new session gets a worktree of the repository at `cwd`. It answers once that is set up. For
   * a session whose set-up failed, it runs the given set-up.
   */
  open_worktree_session: command({
    capability: WORKTREES,
    params: fieldsOf<OpenSessionParams & { worktree: WorktreeOptions; launchEnv?: LaunchEnv }>({
      ...controlCommands.open_session.params.checks,
      worktree,
      launchEnv,
    } as never),
    result: typeOf<{ session: SessionStatus; created: boolean }>(),
    effect: "journaled",
    answersLate: true,
    actsOnConversation: false,
  }),
  /** Commits what is left in the worktree, and merges its branch into the checkout that it came from. */
  merge_worktree: command({
    capability: WORKTREES,
    params: fields({ ...route, dryRun: optional(flag) }),
    result: typeOf<MergeResult>(),
    effect: "journaled",
    answersLate: true,
    actsOnConversation: false,
  }),
  /** Closes the session, and removes its worktree and branch. Work that is not merged needs `force`. */
  discard_worktree: command({
    capability: WORKTREES,
    params: fields({ ...route, force: optional(flag), dryRun: optional(flag) }),
    result: typeOf<DiscardResult>(),
    effect: "journaled",
    answersLate: true,
    actsOnConversation: false,
  }),
};
export default worktreeCommands;

/** The commands of `worktrees_v1`. */
export type WorktreeCommands = CommandsOf<typeof worktreeCommands>;
