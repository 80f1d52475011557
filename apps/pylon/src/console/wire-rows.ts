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
