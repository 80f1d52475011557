import type { ContentBlock, EventCursor, LogEvent, SessionUpdate, TurnOutcome } from "@holdfast/protocol";
import type { Question } from "./questions.js";
import type { Tool } from "./tools.js";

/** A place in a transcript. One event can change several items, and `index` says how far among them. */
export interface TranscriptCursor extends EventCursor {
  index?: number;
}

/** What every item has. An item that changes is given again, whole, under the same key. */
export interface ItemBase {
  /** Names the item within its session, wherever a reading began. */
  key: string;
  /** The place just after this version of the item. */
  cursor: TranscriptCursor;
  /** The key of its turn's prompt, or `null` between turns. */
  turn: string | null;
  /** The id of its turn's prompt, if that has one. */
  correlationId?: string;
  /** When it began, in ISO 8601, if the daemon has a log. */
  at?: string;
  /** This is its last version, unless an agent updates a tool that it has ended. */
  done: boolean;
}

/** A prompt. It begins a turn, unless it ended before it could: then its outcome follows at once. */
export interface PromptItem extends ItemBase {
  type: "prompt";
  /** Its turn's number in the session, from 1, if the reading can tell. */
  number?: number;
  text: string;
  attachments: ContentBlock[];
  /** The handover's brief that the agent read first. */
  brief?: string;
  /** Why the chosen permission policy or rules are not in force for its turn. */
  policyWarning?: string;
  /** Why its cost limit will not hold. */
  limitWarning?: string;
  started: boolean;
}

/** A message that was sent into the running turn. The event `steer_ended` with its id says what became of it. */
export interface SteerItem extends ItemBase {
  type: "steer";
  steerId: string;
  text: string;
}

/** A run of streamed text. An `aside` is neither the agent's answer nor its thought, and has a `label`. */
export interface TextItem extends ItemBase {
  type: "message" | "thought" | "aside";
  /** All of it so far. */
  text: string;
  /** The end of `text` that is new in this version. */
  added: string;
  /** It goes on from the last item of its type with no break: a long text is cut, and so is one around an attachment. */
  continues: boolean;
  label?: string;
}

/** Content in a message or thought that is not text. */
export interface AttachmentItem extends ItemBase {
  type: "attachment";
  of: TextItem["type"];
  content: ContentBlock;
  label: string;
}

/** A turn's plan as it now stands. One that is no list has `text`, and one that was removed has neither. */
export interface PlanItem extends ItemBase {
  type: "plan";
  entries: { text: string; status: string }[];
  text?: string;
}

/** A tool call with all of its updates and permission requests merged. */
export interface ToolItem extends ItemBase, Tool {
  type: "tool";
}

/** A permission request or a form. It is done once it has its answer. */
export interface QuestionItem extends ItemBase, Question {
  type: "question";
  /** It was put to a person, and no policy or cancel answered it at once. */
  asked: boolean;
  answer?: Omit<Extract<LogEvent, { type: "permission_resolved" }>, "type" | "requestId"> & {
    /** The name of the option that was chosen. */
    optionName?: string;
    /** What was answered, where the decision does not say it all: a form's values, or the name of a special option. */
    summary?: string;
  };
}

/** Something that the agent reported outside its answer, or an update that this release cannot read. */
export interface NoticeItem extends ItemBase {
  type: "notice";
  severity: "info" | "warning" | "error";
  text: string;
  update: SessionUpdate;
}

/** A report of the session's present state: its mode, options, commands, title or usage. The latest of each kind holds. */
export interface StateItem extends ItemBase {
  type: "state";
  update: SessionUpdate;
  /** Words for a change that a person would want to see: of the mode or the title. */
  text?: string;
}

/** Something that happened to the session. It can come in the middle of a message, which it does not end. */
export interface EventItem extends ItemBase {
  type: "event";
  event: Extract<
    LogEvent,
    {
      type:
        | "state_changed"
        | "conversation_replaced"
        | "option_changed"
        | "steer_ended"
        | "rules_changed"
        | "policy_narrowed"
        | "turn_undone"
        | "worktree_created"
        | "setup_started"
        | "setup_ended"
        | "worktree_merge"
        | "worktree_discard"
        | "checkpoint"
        | "handover";
    }
  >;
}

/**
 * How a prompt ended, in one word. `denied` is a turn that stopped at a denial, and `incomplete` one that stopped for a
 * limit or a refusal. A `withdrawn` or `undelivered` prompt never reached the agent.
 */
export type Ending = "done" | "cancelled" | "denied" | "incomplete" | "failed" | "withdrawn" | "undelivered";

/** The end of a prompt. Without `started`, it leaves the running turn as it is. */
export interface OutcomeItem extends ItemBase {
  type: "outcome";
  ending: Ending;
  outcome: TurnOutcome;
  started: boolean;
}

/** One item of a transcript. A later release may add types, which a reader passes over. */
export type TranscriptItem =
  | PromptItem
  | SteerItem
  | TextItem
  | AttachmentItem
  | PlanItem
  | ToolItem
  | QuestionItem
  | NoticeItem
  | StateItem
  | EventItem
  | OutcomeItem;
