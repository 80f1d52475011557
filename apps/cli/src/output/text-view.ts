import {
  filesNote,
  type PlanItem,
  type QuestionItem,
  type TextItem,
  type ToolItem,
  type TranscriptItem,
} from "@holdfast/transcript";
import { changesLine, filesNoteText } from "./changes-text.js";
import { exitSuffix, noteText, outcomeWarnings, promptText, toolHeadline } from "./item-text.js";
import type { Output } from "./output.js";
import { answeredBy, choiceSuffix, questionHeadline } from "./permission-text.js";
import { warningText } from "./policy-text.js";
import { PrintQueue, toolKeyOf } from "./print-queue.js";
import { PrintedTools } from "./printed-tools.js";
import { oneLine } from "./text.js";

/** Agents often name a tool before they know its command, so its line waits this long for one. */
const COMMAND_WAIT_MS = 1000;
const TURN_EVENTS: readonly string[] = ["steer_ended", "rules_changed"];
const PLAN_MARKS = new Map([
  ["completed", "x"],
  ["in_progress", ">"],
]);

export interface TextViewOptions {
  /** A `turn` is the user's own, whose prompt and outcome need not be shown here. */
  scope: "turn" | "log";
  isShell: boolean;
  /** Open questions are asked on the terminal, which shows them. */
  asks: boolean;
  /** Called for an open question that has been printed. */
  onQuestion(question: QuestionItem): Promise<void>;
}

/** Prints a transcript as plain text: the agent's messages on stdout, and all else on stderr. */
export class TextView {
  readonly #output: Output;
  readonly #options: TextViewOptions;
  readonly #queue: PrintQueue;
  readonly #printedTools = new PrintedTools();
  /** The running tools whose line is printed, as they then stood. */
  readonly #announced = new Map<string, ToolItem>();
  #unannounced: { tool: ToolItem; timer: NodeJS.Timeout } | undefined;
  /** The tool whose line was the last thing printed, so that its result can follow directly. */
  #lastTool: string | undefined;
  /** The answer to the latest question need not name it. */
  #lastQuestion: string | undefined;
  #hasMessage = false;

  constructor(output: Output, options: TextViewOptions) {
    this.#output = output;
    this.#options = options;
    this.#queue = new PrintQueue({ isShell: options.isShell, keepsWhole: "code blocks" });
  }

  async show(item: TranscriptItem): Promise<void> {
    for (const ready of this.#queue.take(item)) await this.#print(ready);
  }

  /** Prints all that is held back. */
  async end(): Promise<void> {
    for (const ready of this.#queue.flush()) await this.#print(ready);
    this.#announce();
  }

  #print(item: TranscriptItem): Promise<void> | void {
    const isLog = this.#options.scope === "log";
    switch (item.type) {
      case "message":
      case "thought":
      case "aside":
        return this.#printText(item);
      case "attachment":
        return this.#note(item.label);
      case "tool":
        return item.done ? this.#printResult(item) : this.#takeRunning(item);
      case "question":
        return this.#printQuestion(item);
      case "plan":
        return this.#note(planText(item));
      case "prompt":
        if (!isLog) this.#note(warningText(item.limitWarning));
        if (!isLog) return this.#note(warningText(item.policyWarning));
        if (item.started) this.#output.endLine();
        if (item.started) this.#hasMessage = false;
        if (item.number) this.#note(`[turn ${item.number}]`);
        return this.#note(promptText(item, item.brief && `${item.brief}\n`).replace(/^/gm, "> "));
      case "outcome":
        if (item.started) this.#announced.clear();
        this.#note(isLog ? noteText(item) : outcomeWarnings(item.outcome));
        return this.#note(
          isLog ? filesNoteText(filesNote(item)) : changesLine(item.outcome)?.replace(/^/, "[changes] "),
        );
      case "steer":
        return this.#note(`[steering] ${item.text.trimEnd()}`.replace(/^/gm, "> "));
      case "event":
        if (isLog) this.#note(filesNoteText(filesNote(item)));
        return this.#note(isLog || TURN_EVENTS.includes(item.event.type) ? noteText(item) : undefined);
      case "notice":
      case "state":
        return this.#note(noteText(item));
      default:
        item satisfies never;
    }
  }

  #printText({ type, label, added, continues }: TextItem): void {
    const output = this.#output;
    this.#announce();
    this.#lastTool = undefined;
    if (type !== "message") {
      if (!continues) output.endStreamedNote();
      output.streamNote(`[${label ?? "thinking"}] `, added);
      return;
    }
    if (!continues && this.#hasMessage && !this.#options.isShell) output.endParagraph();
    this.#hasMessage = true;
    output.write(added);
  }

  #takeRunning(tool: ToolItem): void {
    const announced = this.#announced.get(tool.key);
    if (announced) {
      if (announced.command === tool.command) return;
      this.#note(`[tool updated] ${toolHeadline(tool)}`);
      this.#announced.set(tool.key, tool);
      this.#lastTool = tool.key;
      return;
    }
    if (this.#unannounced?.tool.key !== tool.key) this.#announce();
    this.#unannounced = {
      tool,
      timer: this.#unannounced?.timer ?? setTimeout(() => this.#announce(), COMMAND_WAIT_MS),
    };
    if (tool.command !== undefined) this.#announce();
  }

  #announce(): void {
    const tool = this.#takeUnannounced();
    if (!tool) return;
    this.#note(`[tool] ${toolHeadline(tool)}`);
    this.#announced.set(tool.key, tool);
    this.#lastTool = tool.key;
  }

  #takeUnannounced(): ToolItem | undefined {
    const { tool, timer } = this.#unannounced ?? {};
    clearTimeout(timer);
    this.#unannounced = undefined;
    return tool;
  }

  async #printResult(tool: ToolItem): Promise<void> {
    if (this.#unannounced?.tool.key === tool.key) this.#takeUnannounced();
    const announced = this.#announced.get(tool.key);
    this.#announced.delete(tool.key);
    const result = this.#printedTools.takeResult(tool);
    if (!result) return;
    const hasSummary = result.output !== "" || result.diffs.length > 0;
    const summary = hasSummary ? (await import("./tool-details.js")).toolSummary(result) : "";
    const headline = toolHeadline(tool) + exitSuffix(tool);
    const isUnchanged = announced !== undefined && toolHeadline(announced) === headline;

    let heading: string | undefined = "tool done";
    if (tool.status === "failed") heading = "tool failed";
    // The end of the user's own turn says enough of the tools that it cut off.
    else if (tool.status === "unfinished" && this.#options.scope === "log") heading = "tool unfinished";
    else if (result.isUpdate) heading = tool.status === "completed" ? "tool done" : "tool updated";
    else if (!announced) heading = "tool";
    else if (isUnchanged && (summary === "" || this.#lastTool === tool.key)) heading = undefined;
    else if (tool.status === "unfinished") heading = "tool unfinished";
    this.#note([heading && `[${heading}] ${headline}`, summary].filter(Boolean).join("\n"));
  }

  async #printQuestion(question: QuestionItem): Promise<void> {
    const { key, asked, answer, tool } = question;
    if (answer) {
      const which = this.#lastQuestion === key ? "" : `: ${questionHeadline(question)}`;
      return this.#note(
        `[permission ${answer.decision}] by the ${answeredBy(answer)}${choiceSuffix(question)}${which}`,
      );
    }
    this.#lastQuestion = key;
    // A tool that begins with its question needs no line of its own.
    const waiting = this.#unannounced?.tool;
    if (waiting?.key === toolKeyOf(question)) {
      this.#takeUnannounced();
      this.#announced.set(waiting.key, waiting);
    }
    this.#announce();
    if (!asked && tool) return this.#note(`[permission] ${questionHeadline(question)}`);
    if (tool) this.#printedTools.markAsked(tool);
    if (asked && this.#options.asks) return;
    const details = (await import("./tool-details.js")).questionDetails(question);
    this.#note([`[permission] ${oneLine(question.title)}`, details].filter(Boolean).join("\n"));
    if (asked) await this.#options.onQuestion(question);
  }

  #note(text: string | undefined): void {
    if (!text) return;
    this.#announce();
    this.#lastTool = undefined;
    this.#output.quote(text);
  }
}

function planText({ entries, text }: PlanItem): string {
  if (entries.length === 0 && !text) return "[plan removed]";
  const lines = entries.map(({ text, status }) => `[${PLAN_MARKS.get(status) ?? " "}] ${oneLine(text)}`);
  return ["[plan]", ...lines, ...(text?.trimEnd().split("\n") ?? [])].join("\n    ");
}
