import { fields, optional } from "./checks.js";
import { correlationId, cursor, route } from "./common-fields.js";
import { type CommandsOf, command, typeOf } from "./descriptor.js";
import type { LogEvent } from "./log.js";
import type { EventCursor } from "./session.js";

/**
 * An attachment that negotiates this gets the session's log in place of v7 events: each `session_event` carries a
 * {@link LogEvent}, snapshots carry no messages, and `attach` replays from its `resumeCursor`. Sequence numbers
 * then go on across generations. The offer alone admits {@link AcpUpdateCommands}.
 */
export const ACP_UPDATES = "acp_updates_v1";

/** One event as the log holds it. */
export interface LogRecord {
  /** The place just after the event. Of n updates, the first has the sequence number `sequence - n + 1`. */
  cursor: EventCursor;
  /** When it was committed, in ISO 8601. */
  at: string;
  /** The correlated prompt that it belongs to, if any. */
  correlationId?: string;
  event: LogEvent;
}

/** A page of a log, oldest first. */
export interface LogPage {
  records: LogRecord[];
  /** Where the page ends. It may be past the last record, as prompts' phases take sequence numbers too. */
  cursor: EventCursor;
  /** Where the log ends. */
  head: EventCursor;
}

const acpUpdateCommands = {
  /** Reads on from `after`, or from the start. It works on closed sessions too. */
  read_log: command({
    capability: ACP_UPDATES,
    params: fields({ ...route, after: optional(cursor) }),
    result: typeOf<LogPage>(),
    effect: "read",
    answersLate: false,
    actsOnConversation: false,
  }),
  /** Withdraws the prompt if it waits, and cancels its turn if it runs. Unlike `abort`, it can hit no other turn. */
  cancel_turn: command({
    capability: ACP_UPDATES,
    params: fields({ ...route, correlationId }),
    result: typeOf<undefined>(),
    effect: "journaled",
    answersLate: false,
    actsOnConversation: false,
  }),
};
export default acpUpdateCommands;

/** The commands of `acp_updates_v1`. They need no attachment. */
export type AcpUpdateCommands = CommandsOf<typeof acpUpdateCommands>;
