/** What the console's server and its page say to each other. They ship together, so none of it is a promise. */
import type * as sdk from "@holdfast/agent-connection";
import type { Ending, FormField, Tool } from "@holdfast/transcript";
import type { Mode } from "../session/mode.js";

export interface ToolView extends Omit<Tool, "diffs" | "input"> {
  /** One that is too large to show has no texts. */
  diffs: { path: string; texts?: [before: string, after: string] }[];
  input: string;
}

export interface Note {
  tone: "plain" | "warning" | "error" | "break" | "mark";
  text: string;
  detail?: string;
}

export interface TextRow {
  /** The key of the text's first item. */
  key: string;
  /** A long text has several rows, counted from 0. */
  piece: number;
  kind: "text" | "thought" | "aside";
  label?: string;
  text: string;
  /** The line that opened the code block in which this piece begins. */
  fence?: string;
}

export type RowContent =
  | { kind: "user"; text: string; attachments: string[]; brief?: string; phase?: string }
  | { kind: "tool"; tool: ToolView }
  | { kind: "plan"; entries: { text: string; status: string }[]; text: string }
  | ({ kind: "question"; requestId: string; title: string; decision?: string } & Note)
  | ({ kind: "outcome"; ending: Ending } & Note)
  | ({ kind: "note" } & Note);

/** One row of a transcript, under its item's key. */
export type Row = TextRow | (RowContent & { key: string; piece?: undefined });

/** A question that waits for an answer. A form has `fields`. */
export interface OpenQuestion {
  id: string;
  title: string;
  options: { id: string; label: string; kind?: string }[];
  tool?: ToolView;
  fields?: FormField[];
}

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
  activeAt: string | null;
  queued: number;
  questions: number;
  canRestore: boolean;
  unreachable: boolean;
  failure: sdk.Failure | null;
  stderrTail: string;
  usage?: sdk.SessionUsage;
  settings: string[];
}

export interface DaemonState {
  status: "connected" | "reconnecting" | "stopped";
  problem?: string;
  canStart: boolean;
  /** Without one, a closed session has no transcript. */
  hasLog: boolean;
  canHandOver: boolean;
}

/** One of this console's prompts that the transcript does not account for. */
export interface PendingPrompt {
  id: string;
  text: string;
  phase?: sdk.PromptPhase;
  error?: string;
}

export interface RoomState {
  /** `null` while there is no attachment. */
  mode: Mode | null;
  /** Why there is none, or why its agent could not start. */
  problem?: string;
  /** Why the last reading of the log failed. It is tried again with each reading of the list. */
  readProblem?: string;
  questions: OpenQuestion[];
  pending: PendingPrompt[];
}

export type ToPage =
  | { type: "overview"; daemon: DaemonState; sessions: Card[] }
  | { type: "room"; session: string; room: RoomState }
  /** The rows that are new to the page or have changed. With `reset`, they replace all that it holds. */
  | { type: "rows"; session: string; reset: boolean; rows: Row[]; hasEarlier: boolean }
  | { type: "heartbeat" };

/** A `watch` begins anew with the latest rows. With `need`, the page asks to hold at least that many of the latest. */
export type FromPage = { type: "watch"; session: string | null } | { type: "need"; rows: number };

/** How many rows a page gets at first, and asks for at a time. */
export const PAGE_ROWS = 100;
export const ALL_ROWS: number = 2 ** 32 - 1;

export interface Choices {
  agents: { name: string; problem?: string }[];
  cwd: string;
}
