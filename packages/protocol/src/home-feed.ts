import type { StopReason } from "@agentclientprotocol/sdk";
import type { ExceededLimit } from "./budgets.js";
import { fields, flag, optional, textWhere } from "./checks.js";
import type { SessionStateName } from "./control.js";
import { type CommandsOf, command, typeOf } from "./descriptor.js";
import type { EventCursor } from "./session.js";

/** The offer of `read_feed`. No attach requests it. */
export const HOME_FEED = "home_feed_v1";

/** What happened to a session. It holds no text of a prompt, an answer or a failure: the session's log has those. */
export type Milestone =
  | { type: "session_opened"; state: SessionStateName }
  /** Unlike the log's, it is also given between `idle` and `busy`. */
  | { type: "state_changed"; state: SessionStateName; failureCode?: string }
  /** `promptId` is the id of a correlated prompt. */
  | { type: "turn_started"; promptId?: string }
  /** Every prompt gets exactly one, also one that never started. */
  | {
      type: "turn_ended";
      promptId?: string;
      outcome: {
        status: "completed" | "cancelled" | "failed";
        stopReason?: StopReason;
        failureCode?: string;
        limit?: ExceededLimit;
      };
    }
  /** A request waits for a client. One that a rule or a policy answers at once is no question. */
  | { type: "question_opened"; promptId?: string; requestId: string }
  | {
      type: "question_answered";
      promptId?: string;
      requestId: string;
      decision: "allowed" | "denied" | "cancelled";
      by: "client" | "policy" | "daemon";
    }
  /** With `session_overview_v1`: its queue, successor, title or usage changed, and no other milestone came with that. */
  | { type: "status_changed" }
  | { type: "session_removed" };

/** A milestone in the home's feed. */
export type MilestoneEvent = Milestone & {
  /** The place in the feed just after this event. It is opaque. */
  cursor: string;
  /** In ISO 8601. */
  at: string;
  /** `id` is its `activeSessionId`. */
  session: { id: string; name: string | null };
  /** The place in the session's log just after it. */
  logCursor: EventCursor;
};

/** A session at one place in the feed. */
export interface FeedSession {
  id: string;
  name: string | null;
  state: SessionStateName;
  /** The turn that has started and not ended. */
  turn: { promptId?: string } | null;
  /** The `requestId` of each open question. */
  questions: string[];
}

/** Every session as it is at `cursor`. A `reset` stands in for events that cannot be given. */
export type FeedState = { cursor: string; at: string; sessions: FeedSession[] } & (
  | { type: "snapshot" }
  /** `unknown_cursor` is one of another home, or of this one before a restore. `older_daemon` ran without the feed. */
  | { type: "reset"; reason: "too_old" | "unknown_cursor" | "older_daemon" }
);

/** An event in the home's feed. A newer daemon may give other types, which readers pass over. */
export type FeedEvent = MilestoneEvent | FeedState;

const homeFeedCommands = {
  /**
   * A page of the feed after the cursor `after`, or from the oldest event that is kept. `now` gives a `snapshot`.
   * `cursor` is where the page ends, and `more` says that the feed goes on. With `wait`, it answers once there is an event.
   */
  read_feed: command({
    capability: HOME_FEED,
    params: fields({
      after: optional(textWhere((text) => /^(now|[0-9a-f]{1,16}-\d{1,15}-[0-9a-f]{1,16})$/.test(text))),
      wait: optional(flag),
    }),
    result: typeOf<{ events: FeedEvent[]; cursor: string; more: boolean }>(),
    effect: "read",
    answersLate: true,
    actsOnConversation: false,
  }),
};
export default homeFeedCommands;

/** The command of `home_feed_v1`. */
export type HomeFeedCommands = CommandsOf<typeof homeFeedCommands>;
