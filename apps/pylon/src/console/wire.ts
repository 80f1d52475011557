/** What the console's server and its page say to each other. They ship together, so none of it is a promise. */
import type * as sdk from "@holdfast/agent-connection";
import type { Mode } from "../session/mode.js";
import type { Permission } from "../session/types.js";

export type ToolContent =
  { type: "text"; text: string; isRaw?: true } | { type: "diff"; path: string; oldText: string; newText: string };

export interface ToolItem {
  kind: "tool";
  title: string;
  toolKind: string;
  status: string;
  input: string;
  content: ToolContent[];
}

export interface TextItem {
  kind: "text" | "thought";
  text: string;
  /** It is a later piece of a long text. */
  continues?: boolean;
  /** The line that opened the code block in which this piece begins. */
  fence?: string;
}

/** One row of a transcript. */
export type Item =
  | { kind: "user"; text: string; attachments: string[]; phase?: sdk.PromptPhase }
  | TextItem
  | ToolItem
  | { kind: "plan"; entries: { text: string; status: string }[] }
  | { kind: "note"; tone: "plain" | "error" | "break" | "mark"; text: string; detail?: string };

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
  questions: (Permission & { tool?: ToolItem })[];
  pending: PendingPrompt[];
}

export type ToPage =
  | { type: "overview"; daemon: DaemonState; sessions: Card[] }
  | { type: "room"; session: string; room: RoomState }
  /** The rows that are new or have changed, in the blocks that the page holds. */
  | { type: "items"; session: string; count: number; changes: [index: number, item: Item][] }
  | { type: "beat" };

/** A `watch` begins anew with the last blocks. From then on the page holds those and each one that it needs. */
export type FromPage = { type: "watch"; session: string | null } | { type: "need"; block: number };

const BLOCK_ROWS = 50;

export function blockOf(index: number): number {
  return Math.floor(index / BLOCK_ROWS);
}

export function rowsOf(block: number): number[] {
  return Array.from({ length: BLOCK_ROWS }, (_, offset) => block * BLOCK_ROWS + offset);
}

export interface Choices {
  agents: { name: string; problem?: string }[];
  cwd: string;
}
