import type { LogRecord } from "./acp-updates.js";
import { anyText, fields, integer, oneOf, optional } from "./checks.js";
import { route } from "./common-fields.js";
import { type CommandsOf, command, typeOf } from "./descriptor.js";
import type { EventCursor } from "./session.js";

/** The offer of {@link TranscriptCommands}. No attach requests it. */
export const TRANSCRIPT = "transcript_v1";

/** Where a reader can begin, to understand a place in a log without reading all that came before. */
export interface TurnStart {
  /** The place just before the turn's `turn_started`, or `null` if no turn had started by then. */
  cursor: EventCursor | null;
  /** With `turn_changes_v1`: that turn's number, which is how many had started by then. */
  number?: number;
  /** Where the log ends. */
  head: EventCursor;
}

/** A `turn_started`, a `permission_resolved`, or the update in which an agent gave its commands, title or usage. */
export type LatestKind = "turn" | "answer" | "commands" | "title" | "usage";

const transcriptCommands = {
  /** Finds the last turn that started at or before `sequence`. It works on closed sessions too. */
  find_turn_start: command({
    capability: TRANSCRIPT,
    params: fields({ ...route, sequence: integer(0) }),
    result: typeOf<TurnStart>(),
    effect: "read",
    answersLate: false,
    actsOnConversation: false,
  }),
  /** Finds the latest record of a kind, or with `requestId` that request's answer. An update comes alone in its record. */
  find_latest_record: command({
    capability: TRANSCRIPT,
    params: fields({
      ...route,
      kind: oneOf<LatestKind>("turn", "answer", "commands", "title", "usage"),
      requestId: optional(anyText),
    }),
    result: typeOf<{ record: LogRecord | null }>(),
    effect: "read",
    answersLate: false,
    actsOnConversation: false,
  }),
};
export default transcriptCommands;

/** The commands of `transcript_v1`. */
export type TranscriptCommands = CommandsOf<typeof transcriptCommands>;
