/** What the console's server and its page say to each other. They ship together, so none of it is a promise. */
import type * as sdk from "@holdfast/agent-connection";
import type { Ending } from "@holdfast/transcript";
import type { Mode } from "../session/mode.js";
import type { OpenQuestion } from "./wire-forms.js";
import type { Row } from "./wire-rows.js";

export type * from "./wire-forms.js";
export type * from "./wire-rows.js";

/** A session in the list. */
export interface Card {
  id: string;
  /** It changes with each fresh start. */
  conversation: string;
  name: string | null;
  state: sdk.SessionStateName;
  cwd: string;
  agent: string;
  /** Its text is a shell's output, and no Markdown. */
  isShell: boolean;
  createdAt?: string;
  activeAt: string | null;
  queued: number;
  questions: number;
  canRestore: boolean;
  unreachable: boolean;
  failure: sdk.Failure | null;
  stderrTail: string;
  usage?: sdk.SessionUsage;
  settings: string[];
  /** The agent's title for the conversation, or else the start of its first prompt. */
  title?: string;
  /** The root of its checkout, which for a worktree is the one that it came from. Outside git it is absent. */
  repository?: string;
  branch?: string;
  worktree?: sdk.WorktreeStatus;
  /** The turn that runs. A cancel names it. */
  turn?: { id: string; startedAt: string };
  lastTurn?: LastTurn;
  /** The open questions, whole, if the daemon lists them. */
  openQuestions?: OpenQuestion[];
  /** The id of the session that it was handed over to. */
  successor?: string;
  /** Why its policy, rules or limits do not hold. */
  warnings?: string[];
}

export interface LastTurn {
  number?: number;
  ending: Ending;
  /** Why it did not end well. */
  cause?: string;
  endedAt: string;
  changes?: { files: number; added: number; removed: number };
}

/** What both the SDK and the daemon have proved. A control that needs another is absent. */
export type Feature =
  | "overview"
  | "control"
  | "search"
  | "changes"
  | "undo"
  | "worktrees"
  | "rules"
  | "steering"
  | "settings"
  | "attachments";

export interface DaemonState {
  status: "connected" | "reconnecting" | "stopped";
  problem?: string;
  canStart: boolean;
  /** Without one, a closed session has no transcript. */
  hasLog: boolean;
  canHandOver: boolean;
  features: Feature[];
}

/** A prompt that the transcript does not account for. Of another client's, `text` is only the start. */
export interface PendingPrompt {
  id: string;
  text: string;
  phase?: sdk.PromptPhase;
  error?: string;
}

export interface RoomState {
  /** `null` until an attach to the present daemon has told. */
  mode: Mode | null;
  /** Why there is none, or why its agent could not start. */
  problem?: string;
  /** Why the last reading of the log failed. It is tried again. */
  readProblem?: string;
  questions: OpenQuestion[];
  pending: PendingPrompt[];
}

/** Which closed sessions a page wants beside the latest: as many as `closed` that match `filter`, and those in `sessions`. */
export interface ListWish {
  closed: number;
  filter: string;
  sessions: string[];
}

/** The cards that are new to the page or have changed. With `reset`, they replace all that it holds. */
export interface ListChange {
  reset: boolean;
  changed: Card[];
  removed: string[];
}

/** Whether each word of `filter` is somewhere in what the list shows of a session, in any case. */
export function matchesFilter({ name, title, agent, branch, repository, cwd, state }: Card, filter: string): boolean {
  if (filter === "") return true;
  const text = [name, title, agent, branch, repository, cwd, state].join("\n").toLowerCase();
  const words = filter.toLowerCase().split(/\s+/);
  return words.every((word) => text.includes(word));
}

export type ToPage =
  /** `met` is the wish that the list now answers. */
  | { type: "overview"; daemon: DaemonState; list?: ListChange; hasMore: boolean; met: ListWish }
  | { type: "room"; session: string; room: RoomState }
  /** The rows that are new to the page or have changed. With `reset`, they replace all that it holds. */
  | { type: "rows"; session: string; reset: boolean; rows: Row[]; hasEarlier: boolean }
  | { type: "heartbeat" };

/** A `watch` begins anew with the latest rows. With `need`, the page asks to hold at least that many of the latest. */
export type FromPage =
  { type: "watch"; session: string | null } | { type: "need"; rows: number } | ({ type: "list" } & ListWish);

/** How many closed sessions a page gets at first, and asks for at a time. */
export const PAGE_SESSIONS = 50;
/** With these, a wish fits in one message of the socket. */
export const MAX_FILTER_LENGTH = 200;
export const MAX_ID_LENGTH = 128;

/** What one prompt may carry: how many files, and their bytes in all. */
export const MAX_ATTACHMENTS = 20;
export const MAX_ATTACHMENT_BYTES: number = 16 * 1024 * 1024;

/** How many rows a page gets at first, and asks for at a time. */
export const PAGE_ROWS = 100;
export const ALL_ROWS: number = 2 ** 32 - 1;
