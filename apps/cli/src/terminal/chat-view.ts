import {
  filesNote,
  type PlanItem,
  type Question,
  type QuestionItem,
  type TextItem,
  type ToolItem,
  type TranscriptItem,
} from "@holdfast/transcript";
import { filesNoteText } from "../output/changes-text.js";
import { exitSuffix, noteText, promptText, toolHeadline } from "../output/item-text.js";
import { answeredBy, choiceSuffix, questionHeadline } from "../output/permission-text.js";
import { warningText } from "../output/policy-text.js";
import { PrintQueue } from "../output/print-queue.js";
import { PrintedTools } from "../output/printed-tools.js";
import { SafeText } from "../output/safe-text.js";
import { paint } from "../output/style.js";
import { oneLine, printable } from "../output/text.js";
import { toolSummary } from "../output/tool-details.js";
import { Prose } from "./prose.js";
import type { Screen } from "./screen.js";

type Block = TextItem["type"] | "prompt" | "tool" | "plan" | "note";

const MAX_FILE_LINES = 10;
const VERDICTS = { allowed: "Allowed", denied: "Denied", cancelled: "Withdrawn" } as const;
const FORM_VERDICTS = { ...VERDICTS, allowed: "Answered", denied: "Declined" } as const;
const NOTICE_STYLES = { info: "dim", warning: "yellow", error: "red" } as const;

/** Prints a transcript as a conversation. A tool is printed when it ends: until then its title may change. */
export class ChatView {
  /** The headlines of the tools that have not ended, by their keys. */
  readonly runningTools: Map<string, string> = new Map();
  /** The requests that this terminal has answered. */
  readonly answeredHere: Set<string> = new Set();
  readonly #screen: Screen;
  readonly #isShell: boolean;
  readonly #queue: PrintQueue;
  readonly #printedTools = new PrintedTools();
  /** The requests that were put to the user. */
  readonly #asked = new Set<string>();
  #block: Block | undefined;
  /** The key of the unfinished tool that was the last thing printed. */
  #unfinishedTool: string | undefined;
  #text = new SafeText();
  #pieces = new SafeText();
  #prose: Prose | undefined;

  constructor(screen: Screen, isShell: boolean) {
    this.#screen = screen;
    this.#isShell = isShell;
    this.#queue = new PrintQueue({ isShell, keepsWhole: "code blocks" });
  }

  show(item: TranscriptItem): void {
    if (item.type === "tool" && !this.#isShell) {
      if (item.done) this.runningTools.delete(item.key);
      else this.runningTools.set(item.key, toolHeadline(item));
    }
    for (const ready of this.#queue.take(item)) this.#print(ready);
  }

  /** Prints all that is held back. */
  end(): void {
    for (const ready of this.#queue.flush()) this.#print(ready);
    this.#endText();
  }

  note(text: string | undefined, style: "yellow" | "red" | "dim" = "yellow"): void {
    if (text) this.#lines("note", paint(style, printable(text)));
  }

  /** Makes room for a question, whose diffs then need no second showing. */
  beginQuestion({ request, tool }: Question): void {
    this.#begin("tool", { apart: true });
    this.#asked.add(request.requestId);
    if (tool) this.#printedTools.markAsked(tool);
  }

  #print(item: TranscriptItem): void {
    switch (item.type) {
      case "prompt":
        this.#printSaid("❯", promptText(item, item.brief && "[with a handover's brief]"));
        this.note(warningText(item.policyWarning), NOTICE_STYLES.warning);
        this.note(warningText(item.limitWarning), NOTICE_STYLES.warning);
        break;
      case "steer":
        this.#printSaid("↳", item.text.trimEnd(), paint("dim", " (steering)"));
        break;
      case "message":
      case "thought":
      case "aside": {
        const heading = item.label && !item.continues ? `[${item.label}] ` : "";
        this.#stream(item.type, heading + item.added, item.continues);
        break;
      }
      case "attachment":
        this.#stream(item.of, item.label, true);
        break;
      case "tool":
        if (item.done) this.#printTool(item);
        break;
      case "question":
        this.#printAnswer(item);
        break;
      case "plan":
        this.#printPlan(item);
        break;
      case "notice":
        this.note(noteText(item), NOTICE_STYLES[item.severity]);
        break;
      case "state":
        this.note(noteText(item), "dim");
        break;
      case "outcome":
      case "event": {
        this.#prose?.flush();
        this.note(noteText(item));
        const files = filesNote(item);
        this.note(filesNoteText(files, MAX_FILE_LINES), files?.isWarning ? "yellow" : "dim");
        break;
      }
      default:
        item satisfies never;
    }
  }

  #printSaid(mark: string, said: string, suffix = ""): void {
    const text = printable(said).replaceAll("\n", "\n  ");
    this.#begin("prompt", { apart: true });
    this.#screen.printLines(`${paint("cyan", mark)} ${paint("bold", text)}${suffix}`);
  }

  #printTool(tool: ToolItem): void {
    const result = this.#printedTools.takeResult(tool);
    if (!result) return;
    const mark = tool.status === "completed" ? paint("green", "✓") : tool.status === "failed" ? paint("red", "✗") : "·";
    const isUnfinished = tool.status === "unfinished";
    const remark = result.isUpdate ? " (updated)" : isUnfinished ? " (unfinished)" : "";
    const headline = `${mark} ${toolHeadline(tool)}${exitSuffix(tool)}${remark && paint("dim", remark)}`;
    // A command that outlives its turn goes on printing, which needs its headline only once.
    const goesOn = isUnfinished && this.#unfinishedTool === tool.key;
    const lines = [!goesOn && headline, toolSummary(result, paint)].filter(Boolean);
    if (lines.length > 0) this.#lines("tool", lines.join("\n"));
    if (isUnfinished) this.#unfinishedTool = tool.key;
  }

  #printPlan({ entries, text }: PlanItem): void {
    const lines = entries.map(({ text, status }) => {
      if (status === "completed") return `${paint("green", "✓")} ${paint("dim", oneLine(text))}`;
      return `${status === "in_progress" ? paint("cyan", "▸") : "○"} ${oneLine(text)}`;
    });
    if (text) lines.push(printable(text.trimEnd()).replaceAll("\n", "\n  "));
    if (lines.length === 0) this.note("[plan removed]", "dim");
    else this.#lines("plan", [paint("bold", "Plan"), ...lines].join("\n  "));
  }

  #printAnswer(question: QuestionItem): void {
    if (!question.answer) return;
    const { decision, by } = question.answer;
    const { requestId } = question.request;
    const elsewhere = this.#asked.delete(requestId) && !this.answeredHere.delete(requestId) && by === "client";
    const who = elsewhere ? " from elsewhere" : by === "policy" ? ` by the ${answeredBy(question.answer)}` : "";
    const verdict = paint(
      decision === "allowed" ? "green" : "yellow",
      `${(question.fields ? FORM_VERDICTS : VERDICTS)[decision]}${who}:`,
    );
    this.#lines("tool", `${verdict} ${questionHeadline(question)}${choiceSuffix(question)}`);
  }

  #stream(block: TextItem["type"], piece: string, continues: boolean): void {
    const apart = !continues && !this.#isShell;
    const text = this.#block === block && !apart ? piece : piece.replace(/^\n+/, "");
    if (text === "" && !(apart && this.#block === block)) return;
    this.#begin(block, { apart });
    // Prose cuts the text anew, and each piece must end its own colours.
    const print = (cut: string): void => {
      const safe = this.#pieces.push(cut);
      this.#screen.print(block === "message" ? safe : paint("dim", safe));
    };
    if (!this.#isShell) this.#prose ??= new Prose(print, () => this.#screen.columns);
    const safe = this.#text.push(text);
    if (this.#prose) this.#prose.push(safe);
    else print(safe);
  }

  #lines(block: Block, text: string): void {
    this.#begin(block);
    this.#screen.printLines(text);
  }

  /** An empty line stands between blocks of different kinds, and before one that stands `apart`. */
  #begin(block: Block, { apart = false } = {}): void {
    this.#unfinishedTool = undefined;
    if (block === this.#block && !apart) return;
    this.#endText();
    if (this.#block) this.#screen.printLines("");
    this.#block = block;
    this.#text = new SafeText();
    this.#pieces = new SafeText();
  }

  #endText(): void {
    this.#prose?.flush();
    this.#prose = undefined;
  }
}
