/**
 * What workflows and workers send each other. Temporal stores it, and the two may be of different releases, so names
 * and fields are only ever added.
 */
import type {
  ApprovalPolicy,
  ChangedFile,
  EventCursor,
  ExceededLimit,
  PermissionAnswer,
  PermissionRules,
  TurnLimits,
  UnknownChanges,
  WorktreeOptions,
} from "@holdfast/agent-connection";
import type { ActivityOptions } from "@temporalio/workflow";

export const DEFAULT_TASK_QUEUE = "holdfast";
export const FAILURE_TYPE = "SessionFailure";
export const HOST_GONE_MESSAGE =
  "The session's host did not answer in time. Start its worker and daemon and call again, or open another session.";

export const queueOfHost = (host: string): string => `holdfast-host-${host}`;

/** All that a workflow needs to reach a session. It is plain JSON, to pass on whole. */
export interface SessionHandle {
  /** The id that the host's worker prints at its start. */
  readonly host: string;
  /** The session's name on its host. */
  readonly name: string;
  readonly activeSessionId: string;
  /** The conversation, which a fresh restart replaces. */
  readonly sessionId: string;
  readonly hostTimeout?: ActivityOptions["scheduleToStartTimeout"];
  readonly heartbeatTimeout?: ActivityOptions["heartbeatTimeout"];
}

export interface SessionChoices {
  /** A name that `holdfast agents` lists on the host. Its command, variables and MCP servers come from there. */
  agent: string;
  /** A directory on the host, from the worker's own, which is the default. */
  cwd?: string;
  worktree?: boolean | WorktreeOptions;
  /** The default is `ask`. */
  approve?: ApprovalPolicy;
  permissions?: PermissionRules;
  /** Such as `{ model, mode }`. */
  settings?: Record<string, string>;
}

export interface TurnChoices {
  approve?: ApprovalPolicy;
  permissions?: PermissionRules;
  limits?: TurnLimits;
  settings?: Record<string, string>;
}

/** How a turn that did not fail ended. */
export interface TurnResult {
  /** The prompt's id. */
  id: string;
  /** Only `done` is a success. A turn that was `denied` stopped at a denial, and an `incomplete` one at a limit or a refusal. */
  ending: "done" | "cancelled" | "denied" | "incomplete";
  /** The agent's final message, or with `textTruncated` its end. */
  text: string;
  textTruncated: boolean;
  durationMs: number;
  /** It is absent if the prompt was withdrawn before it reached the agent. */
  stopReason?: string;
  limit?: ExceededLimit;
  totalTokens?: number;
  /** The turn's end in the session's log. */
  cursor: EventCursor;
}

/** A permission request or a form that waits for an answer. */
export interface Question {
  id: string;
  title: string;
  /** The tool's kind, such as `execute`. */
  kind?: string;
  /** The tool's input, as JSON text. */
  input?: string;
  options: { optionId: string; name: string; kind: string }[];
  /** A form's JSON schema. One that asks for a secret is left out, to be answered on the host. */
  form?: Record<string, unknown>;
  /** Something was cut or left out. The whole question is on the host. */
  truncated: boolean;
}

/** The files that a session or a turn changed. */
export type Changes =
  | {
      status: "known";
      /** The first of `totalFiles`. */
      files: ChangedFile[];
      totalFiles: number;
      added: number;
      removed: number;
      /** How many files could not be recorded, and so are in no patch. */
      totalSkipped: number;
      /** How many turns have changes that are not known. */
      unknownTurns: number;
      /** Another session worked in the same tree, so some changes may be its own. */
      shared: boolean;
      /** A turn still runs. */
      running: boolean;
    }
  | { status: "unknown"; cause: UnknownChanges["cause"] };

/** A part of a patch for `git apply`. The `data` of all pages, joined, is the patch in `encoding`. */
export interface PatchPage {
  data: string;
  /** It is `base64` on all pages of a patch that is not UTF-8. */
  encoding: "utf8" | "base64";
  totalBytes: number;
  /** The `cursor` of the next page, if there is one. */
  next?: string;
}

export type Decision = "allowed" | "denied" | "cancelled";

export interface FailureDetails {
  code: string;
  mayHaveBeenDelivered: boolean;
  host: string;
}

export type Route = Pick<SessionHandle, "activeSessionId" | "sessionId">;

export type Progress =
  | { type: "question"; question: Question; cursor: EventCursor }
  | { type: "ended"; result: TurnResult }
  | { type: "failed"; message: string; code: string; mayHaveBeenDelivered: boolean };

/** The activity of the task queue that hosts share. It gives a host's id. */
export interface PlacementActivities {
  holdfastPlace(name: string): Promise<string>;
}

/** The activities of one host's own task queue. Each may run any number of times. */
export interface HostActivities {
  /** Gives `null`, and makes nothing, if the host has no room. */
  holdfastOpen(name: string, choices: SessionChoices): Promise<Route | null>;
  /** Gives the place in the log from which to follow the turn. */
  holdfastPrompt(route: Route, id: string, text: string, choices: TurnChoices): Promise<{ cursor?: EventCursor }>;
  holdfastFollow(route: Route, id: string, options: { after?: EventCursor; questions: boolean }): Promise<Progress>;
  holdfastCancel(route: Route, id: string): Promise<void>;
  holdfastSteer(route: Route, id: string, text: string): Promise<{ status: "injected" | "new_turn" }>;
  holdfastIsAsking(route: Route, questionId: string): Promise<boolean>;
  holdfastAnswer(route: Route, questionId: string, answer: PermissionAnswer): Promise<Decision>;
  holdfastChanges(route: Route, options: { turn?: number }): Promise<Changes>;
  holdfastPatch(route: Route, options: { turn?: number; cursor?: string }): Promise<PatchPage>;
  holdfastClose(route: Route, options: { discard?: boolean }): Promise<void>;
}
