import type { Tool, ToolDiff, ToolItem } from "@holdfast/transcript";
import { exitSuffix } from "./item-text.js";

const MAX_REMEMBERED = 64;

/** The part of an ended tool that has not been printed. It `isUpdate` if the agent changed it after its end. */
export interface ToolResult extends Pick<Tool, "output" | "diffs"> {
  isUpdate: boolean;
}

interface Printed extends Pick<Tool, "output" | "diffs"> {
  /** Both are absent while only a question has shown the tool. */
  key?: string;
  ending?: string;
}

/** Remembers what a view has printed of its latest tools, so that no diff or output is printed twice. */
export class PrintedTools {
  readonly #tools = new Map<string, Printed>();

  /** A question has shown the tool as it then stood. */
  markAsked({ toolCallId, output, diffs }: Tool): void {
    this.#remember(toolCallId, { output, diffs });
  }

  /** Gives nothing if all of this ended tool has been printed. */
  takeResult(tool: ToolItem): ToolResult | undefined {
    const { toolCallId, key } = tool;
    const known = this.#tools.get(toolCallId);
    const isUpdate = known?.key === key;
    const before = isUpdate || known?.key === undefined ? known : undefined;
    const ending = JSON.stringify([tool.status, exitSuffix(tool), tool.title, tool.command, tool.paths]);
    const printed = before?.output ?? "";
    const isKnown = tool.output === printed || (isUpdate && tool.output.startsWith(printed));
    const output = isKnown ? tool.output.slice(printed.length) : tool.output;
    const diffs = tool.diffs.filter((diff) => !before?.diffs.some((other) => isSameDiff(diff, other)));
    this.#remember(toolCallId, { key, ending, output: tool.output, diffs: tool.diffs });
    const isRepeat = isUpdate && known?.ending === ending && output.trim() === "" && diffs.length === 0;
    return isRepeat ? undefined : { isUpdate, output, diffs };
  }

  #remember(toolCallId: string, printed: Printed): void {
    this.#tools.delete(toolCallId);
    this.#tools.set(toolCallId, printed);
    if (this.#tools.size > MAX_REMEMBERED) this.#tools.delete(this.#tools.keys().next().value as string);
  }
}

function isSameDiff(one: ToolDiff, other: ToolDiff): boolean {
  return one.path === other.path && (one.oldText ?? "") === (other.oldText ?? "") && one.newText === other.newText;
}
