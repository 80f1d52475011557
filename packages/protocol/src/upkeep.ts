import { fields, flag, integer, optional } from "./checks.js";
import { id } from "./common-fields.js";
import { type CommandsOf, command, typeOf } from "./descriptor.js";
import type { EventCursor } from "./session.js";

/** The offer of {@link UpkeepCommands}. No attach requests it. */
export const UPKEEP = "upkeep_v1";

/** A turn whose prompt, text or tools' titles hold what was sought. */
export interface SearchMatch {
  activeSessionId: string;
  name: string | null;
  /** The place just before the turn. */
  cursor: EventCursor;
  at: string;
  /** The start of its prompt. */
  prompt: string;
  /** The text around its first match. */
  excerpt: string;
}

/** Turns in order, from the newest session on. */
export interface SearchResult {
  matches: SearchMatch[];
  /** The limit cut it short. */
  more: boolean;
  /** If there are any: the sessions whose logs could not be read to their ends, as on a damaged page. */
  skipped?: { activeSessionId: string; name: string | null }[];
}

/** What was deleted, or would be. */
export interface PruneResult {
  sessions: { activeSessionId: string; name: string | null; bytes: number }[];
  /** How much the store shrank. In a dry run, the size of the sessions' logs. */
  freedBytes: number;
  /** Only while a store from 0.2.0 awaits its conversion: the space inside it that new events will use. */
  reusableBytes?: number;
  /** With `worktrees_v1`, if there are any: the sessions that stay for the sake of their worktrees, and why. */
  kept?: { activeSessionId: string; name: string | null; path: string; detail: string }[];
}

const upkeepCommands = {
  /** Case does not matter. The default limit is 100. */
  search_logs: command({
    capability: UPKEEP,
    params: fields({ text: id, limit: optional(integer(1, 10_000)) }),
    result: typeOf<SearchResult>(),
    effect: "read",
    answersLate: true,
    actsOnConversation: false,
  }),
  /** Deletes the sessions that were closed at least that long ago, and gives their space back to the disk. */
  prune_sessions: command({
    capability: UPKEEP,
    params: fields({ olderThanMs: integer(0), dryRun: optional(flag) }),
    result: typeOf<PruneResult>(),
    effect: "journaled",
    answersLate: true,
    actsOnConversation: false,
  }),
};
export default upkeepCommands;

/** The commands of `upkeep_v1`. */
export type UpkeepCommands = CommandsOf<typeof upkeepCommands>;
