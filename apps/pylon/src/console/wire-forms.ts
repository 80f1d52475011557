/** What the page's questions and forms are made from. */
import type { FormField } from "@holdfast/transcript";
import type { ToolView } from "./wire-rows.js";

/** A question that waits for an answer. A form has `fields`. */
export interface OpenQuestion {
  id: string;
  title: string;
  options: { id: string; label: string; kind?: string }[];
  tool?: ToolView;
  fields?: FormField[];
}

export interface Choices {
  agents: { name: string; problem?: string }[];
  cwd: string;
}
