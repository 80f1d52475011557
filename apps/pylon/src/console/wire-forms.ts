/** What the page's questions and forms are made from. */
import type * as sdk from "@holdfast/agent-connection";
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

/** What had become of a question when an answer came too late. It is empty if the daemon cannot say. */
export type EarlierAnswer = Partial<
  Pick<Extract<sdk.LogEvent, { type: "permission_resolved" }>, "decision" | "optionId" | "content">
>;

export interface Choices {
  agents: { name: string; problem?: string }[];
  cwd: string;
}
