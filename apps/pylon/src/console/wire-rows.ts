/** The rows of a transcript, as the server sends them to its page. */
import type { Ending, Tool } from "@holdfast/transcript";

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
}

export interface PromptView {
  kind: "user";
  text: string;
  attachments: string[];
  brief?: string;
  phase?: string;
  /** The number of the turn that it began. */
  turn?: number;
  at?: string;
  /** Why the policy, the rules or a limit do not hold in its turn. */
  warnings?: string[];
}

export interface OutcomeView extends Note {
  kind: "outcome";
  ending: Ending;
  /** When the turn ended. A prompt that never began one has none. */
  at?: string;
  /** The turn's number, if it changed files. */
  changedTurn?: number;
  warnings: string[];
}

export type RowContent =
  | PromptView
  | { kind: "tool"; tool: ToolView }
  | { kind: "plan"; entries: { text: string; status: string }[]; text: string }
  | ({ kind: "question"; requestId: string; title: string; decision?: string; parentToolCallId?: string } & Note)
  | OutcomeView
  | ({ kind: "note" } & Note);

/** One row of a transcript, under its item's key. */
export type Row = TextRow | (RowContent & { key: string; piece?: undefined });
