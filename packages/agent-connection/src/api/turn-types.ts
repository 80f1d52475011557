import type {
  ApprovalPolicy,
  ContentBlock,
  DecidingRule,
  EventCursor,
  ExceededLimit,
  ImageContent,
  LogEvent,
  PermissionAnswer,
  PermissionRequest,
  PermissionRules,
  SessionUpdate,
  StopReason,
  TurnChanges,
  TurnLimits,
} from "@holdfast/protocol";
import type { TurnSummary } from "@holdfast/transcript";

/** What {@link Session.prompt} takes. */
export interface TurnOptions {
  /**
   * Makes the prompt safe to send again, from any client: the same id and text run nothing, and give the first turn's
   * updates and result. It has 1 to 128 characters. A daemon that cannot honour it is refused.
   */
  id?: string;
  /** Cancels this turn, or withdraws it if it still waits. The turn then ends with the stop reason `cancelled`. */
  signal?: AbortSignal;
  /** Cancels the running turn and runs this prompt next, ahead of those that wait. A known `id` cancels nothing. */
  interrupt?: boolean;
  /**
   * Options such as `mode` and `model`, which the agent takes just before this turn. The session keeps them afterwards.
   * One that is refused fails only this prompt, undelivered.
   */
  settings?: Record<string, string>;
  /** The policy for this turn's permission requests, in place of the session's. */
  approve?: ApprovalPolicy;
  /** Rules for this turn, beside the session's. With `approve` as `none` or `reads`, only these can allow more. */
  permissions?: PermissionRules;
  /** The daemon cancels the turn if it goes past one of these, and the result then has `limit`. */
  limits?: TurnLimits;
  /** Text that the agent reads before the prompt, such as a handover's brief. The shell agent never runs it. */
  context?: string;
  /** Images, audio, files, links and more text. If the agent cannot take one, the turn fails as not delivered. */
  attachments?: readonly ContentBlock[];
  images?: readonly ImageContent[];
  /**
   * Answers the requests that the policy leaves open, or gives nothing to leave one to another client. `signal` aborts
   * when no answer is needed any more. If it throws, the turn is cancelled and fails with its error. With `rule` or
   * `doubt`, the user's rules want a person to answer.
   */
  onPermission?(
    request: PermissionRequest,
    context: { signal: AbortSignal; rule?: DecidingRule; doubt?: string },
  ): PermissionAnswer | undefined | Promise<PermissionAnswer | undefined>;
}

/** A session has taken a prompt, and runs it whatever becomes of this client. */
export interface TurnAdmission {
  /** The id was known, so nothing was run. */
  duplicate: boolean;
  /** The place in the log just before the turn's first event, if the daemon has a log. */
  cursor?: EventCursor;
}

/** An agent's count of a turn's tokens. A count that it did not give as a number is absent, and its other fields stay. */
export interface TurnUsage {
  totalTokens?: number;
  inputTokens?: number;
  outputTokens?: number;
  thoughtTokens?: number;
  cachedReadTokens?: number;
  cachedWriteTokens?: number;
  [field: string]: unknown;
}

/** How a turn ended, unless it failed. */
export interface TurnResult extends TurnSummary {
  stopReason: StopReason;
  /** False if the prompt was cancelled before it reached the agent. */
  delivered: boolean;
  /** The id was known, so this is the first turn's result. */
  duplicate: boolean;
  /** Permission requests of this turn that were denied. */
  denials: number;
  /** The agent stopped at a denial: after it, it said nothing and began no other tool. */
  endedByDenial: boolean;
  /** Tools that edited, deleted, moved or executed with no request, under a policy that needed one. Absent if none did. */
  unasked?: number;
  /** Absent if the agent gave no count. */
  usage?: TurnUsage;
  /** What it did to the files. Absent outside git, with snapshots off, and on a daemon without `turn_changes_v1`. */
  changes?: TurnChanges;
  /** The limit that it went past. The stop reason is then `cancelled`, unless it had already ended. */
  limit?: ExceededLimit;
  /** Why a limit could not be held. */
  limitWarning?: string;
}

/** An event of a turn or of a session's log. */
export interface LogEntry {
  event: LogEvent;
  /** The place just after the event, if the daemon has a log. Each of a batch of updates takes one sequence number. */
  cursor?: EventCursor;
  /** The {@link Turn.id} of the prompt that it belongs to, if any. */
  correlationId?: string;
}

/**
 * One prompt's turn. `for await` gives its ACP updates from the first, whenever it begins and however slowly it goes,
 * and throws what `result` rejects with. Leaving the loop does not cancel the turn.
 */
export interface Turn extends AsyncIterable<SessionUpdate> {
  /** The given id, or a random one. */
  readonly id: string;
  readonly admission: Promise<TurnAdmission>;
  /** Rejects with a `HoldfastError` if the turn fails. Nobody has to await it. */
  readonly result: Promise<TurnResult>;
  /** All of the turn's events, up to `turn_ended`. That one has a failure's details, and ends the loop with no throw. */
  events(): AsyncIterable<LogEntry>;
}

/** A prompt on its way. */
export interface PromptRequest extends TurnOptions {
  text: string;
  correlationId: string;
}

/** A prompt that a session has taken or is about to, as one kind of daemon serves it. */
export interface SentPrompt {
  admission: Promise<TurnAdmission>;
  /** The turn's events in batches. An empty one says that there is no more for now. */
  read(): AsyncIterable<readonly LogEntry[]>;
  cancel(): Promise<void>;
  /** Makes every `read` throw `reason`. */
  abandon(reason: unknown): void;
}
