import { anyOf, anyText, fields, fieldsOf, flag, listOf, oneOf, optional, text, textWhere } from "./checks.js";
import { directory, id, noParams, route } from "./common-fields.js";
import { type CommandsOf, command, typeOf } from "./descriptor.js";
import { MAX_NOTE_LENGTH } from "./limits.js";
import type { EventCursor } from "./session.js";

/** The offer of {@link EpisodeCommands}, and of a prompt's `context`. No attach requests it. */
export const EPISODES = "episodes_v1";

/** The offer to record a provider's turn with its `outcome`. No attach requests it. */
export const EXTERNAL_OUTCOMES = "external_outcomes_v1";

/** The version of what opening, closing, checkpoints, handovers and hooks mean. A later one keeps all of an earlier one. */
export const LIFECYCLE_CONTRACT: number = 1;

/** A session's record from open to close. Its checkpoints and handovers are events in the session's log. */
export interface Episode {
  state: "open" | "closed";
  openedAt: string;
  closedAt: string | null;
  checkpoints: number;
  handovers: number;
}

/** A session that runs in its agent's own terminal, and that Holdfast knows only from hooks. */
export interface ExternalOrigin {
  /** Such as `claude`. */
  provider: string;
  /** The provider's own id. */
  sessionId: string;
  transcriptPath: string | null;
}

/** A git work tree at one moment. */
export interface GitState {
  /** `null` before the first commit. */
  head: string | null;
  /** `null` if the head is detached. */
  branch: string | null;
  /** The first changed and untracked files, from the repository's root, with git's two-letter status. */
  changed: { path: string; status: string }[];
  changedCount: number;
}

/** A marked place in a session. */
export interface Checkpoint {
  note: string | null;
  /** Where the log ended. */
  cursor: EventCursor;
  /** `null` outside a repository, or with `gitProblem`. */
  git: GitState | null;
  /** Why git could not be asked. */
  gitProblem?: string;
}

/** What whoever goes on needs to know. */
export interface Handover {
  note: string | null;
  /** In Markdown. */
  brief: string;
}

/** One event of a provider's hooks, in terms that all providers share. */
export interface ProviderEvent {
  origin: ExternalOrigin;
  kind: "start" | "turn_end" | "pre_compaction" | "end";
  /** The same for every delivery of this event, and for no other event. */
  key: string;
  cwd: string;
  /** The provider's word for why: `resume`, `auto`, `logout` and the like. */
  reason?: string;
  /** What is known of a turn that ended. */
  turn?: {
    prompt?: string;
    answer?: string;
    files?: string[];
    /** With `external_outcomes_v1`: how it ended, if it did not finish. */
    outcome?: { status: "cancelled" } | { status: "failed"; detail: string };
  };
  /** The hook's `HOLDFAST_SESSION_MARK`, by which a daemon knows the hooks of its own agents. */
  sessionMark?: string;
}

/** What became of a {@link ProviderEvent}. */
export interface ProviderReceipt {
  type: "provider.event.recorded";
  kind: ProviderEvent["kind"];
  /** `repeated` changed nothing. Nor did `hosted`: Holdfast runs that agent session, and has its record already. */
  effect: "opened" | "turn_recorded" | "checkpointed" | "closed" | "repeated" | "hosted";
  /** The episode's session, unless it has been removed. */
  session: { activeSessionId: string; name: string | null; episode: Episode } | null;
}

/** Something wrong with a daemon, in an operator's words. */
export interface DaemonProblem {
  code: "daemon_file_missing" | "store_corrupt" | "store_unchecked" | (string & {});
  detail: string;
}

const note = optional(text(MAX_NOTE_LENGTH));
const outcome = anyOf(fields({ status: oneOf("cancelled") }), fields({ status: oneOf("failed"), detail: anyText }));
const providerEvent = fieldsOf<ProviderEvent>({
  origin: fieldsOf<ExternalOrigin>({
    provider: textWhere((name) => /^[a-z][a-z0-9-]{0,31}$/.test(name)),
    sessionId: id,
    transcriptPath: anyOf(oneOf(null), anyText),
  }),
  kind: oneOf("start", "turn_end", "pre_compaction", "end"),
  key: id,
  cwd: directory,
  reason: optional(id),
  turn: optional(
    fields({
      prompt: optional(anyText),
      answer: optional(anyText),
      files: optional(listOf(anyText)),
      outcome: optional(outcome),
    }),
  ),
  sessionMark: optional(anyText),
});

const episodeCommands = {
  record_checkpoint: command({
    capability: EPISODES,
    params: fields({ ...route, note }),
    result: typeOf<Checkpoint>(),
    effect: "journaled",
    answersLate: false,
    actsOnConversation: false,
  }),
  /** With `reuse`, the last handover is given again, unless something has happened since. `successor` needs `session_overview_v1`. */
  record_handover: command({
    capability: EPISODES,
    params: fields({ ...route, note, reuse: optional(flag), successor: optional(id) }),
    result: typeOf<Handover>(),
    effect: "journaled",
    answersLate: true,
    actsOnConversation: false,
  }),
  record_provider_event: command({
    capability: EPISODES,
    params: fields({ event: providerEvent }),
    result: typeOf<ProviderReceipt>(),
    effect: "unjournaled",
    answersLate: false,
    actsOnConversation: false,
  }),
  /** Checks the files that the daemon runs from, and reads its whole store. */
  check_daemon: command({
    capability: EPISODES,
    params: noParams,
    result: typeOf<{ problems: DaemonProblem[] }>(),
    effect: "read",
    answersLate: true,
    actsOnConversation: false,
  }),
};
export default episodeCommands;

/** The commands of `episodes_v1`. */
export type EpisodeCommands = CommandsOf<typeof episodeCommands>;
