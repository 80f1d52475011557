import type { SessionStatus } from "@holdfast/agent-connection";
import {
  type FilesNote,
  filesNote,
  type PlanItem,
  type QuestionItem,
  type TextItem,
  type ToolItem,
  type TranscriptItem,
} from "@holdfast/transcript";
import { diffLines } from "./diff.js";
import { fieldList } from "./form-text.js";
import { exitSuffix, noteText, promptText } from "./item-text.js";
import { MarkdownBlocks } from "./markdown-blocks.js";
import { code, escapeHtml, escapeLine, fenced, plain, verbatim } from "./markdown-escape.js";
import { answeredBy, choiceSuffix, questionHeadline } from "./permission-text.js";
import { PrintQueue } from "./print-queue.js";
import { PrintedTools } from "./printed-tools.js";
import { SafeText } from "./safe-text.js";
import { agentName, isShell, label } from "./status-text.js";
import { oneLine } from "./text.js";
import { otherInput, pathsWithoutDiff } from "./tool-details.js";

/** Turns a transcript into a document, piece by piece. It has no control sequences, colours included. */
export class Markdown {
  readonly #write: (text: string) => void;
  readonly #isShell: boolean;
  readonly #queue: PrintQueue;
  readonly #printedTools = new PrintedTools();
  /** Tools and questions are written when they end, or else with the document's end. */
  readonly #open = new Map<string, ToolItem | QuestionItem>();
  /** It follows the whole document, as an answer can go on with a list that stands before it. */
  readonly #blocks = new MarkdownBlocks();
  #text = new SafeText(false);
  #streaming: TextItem["type"] | undefined;
  /** The line of the agent's text that is not yet whole. */
  #line = "";
  #hasUnpairedTicks = false;

  constructor(status: SessionStatus, write: (text: string) => void) {
    this.#write = write;
    this.#isShell = isShell(status);
    this.#queue = new PrintQueue({ isShell: this.#isShell, keepsWhole: "messages" });
    const facts = `- Agent: ${code(agentName(status))}\n- Directory: ${code(status.cwd)}\n- Opened: ${status.createdAt}`;
    write(this.#ownLines(`# ${escapeLine(oneLine(label(status)))}\n\n${facts}`));
  }

  add(item: TranscriptItem): void {
    for (const ready of this.#queue.take(item)) this.#write(this.#render(ready));
  }

  /** Writes all that is held back. */
  end(): void {
    for (const ready of this.#queue.flush()) this.#write(this.#render(ready));
    for (const item of this.#open.values()) this.#write(item.type === "tool" ? this.#tool(item) : this.#question(item));
    this.#write(this.#endStream());
  }

  #render(item: TranscriptItem): string {
    switch (item.type) {
      case "prompt": {
        const text = verbatim(promptText(item, item.brief && `${item.brief}\n`)).replace(/^/gm, "> ");
        return this.#block(
          item.started ? `## ${item.number ? `Turn ${item.number}, ` : ""}${item.at}\n\n${text}` : text,
        );
      }
      case "steer":
        return this.#block(`**Steering:**\n\n${verbatim(item.text.trimEnd()).replace(/^/gm, "> ")}`);
      case "message":
      case "thought":
      case "aside":
        return this.#stream(item.type, item.added, item.continues, item.label);
      case "attachment":
        return this.#stream(item.of, item.label, true);
      case "tool":
      case "question":
        if (!item.done) {
          this.#open.set(item.key, item);
          return "";
        }
        this.#open.delete(item.key);
        return item.type === "tool" ? this.#tool(item) : this.#question(item);
      case "plan":
        return this.#block(planText(item));
      case "notice":
      case "state":
      case "event":
      case "outcome": {
        const note = noteText(item);
        const files = item.type === "event" || item.type === "outcome" ? filesNote(item) : undefined;
        const text = [note && code(note), files && filesText(files)].filter(Boolean).join("\n\n");
        return text ? this.#block(text) : item.type === "outcome" ? this.#endStream() : "";
      }
    }
  }

  #tool(tool: ToolItem): string {
    const result = this.#printedTools.takeResult(tool);
    if (!result) return "";
    const { title, command = title, status } = tool;
    const state = status === "failed" ? " failed" : status === "completed" ? "" : " unfinished";
    const input = [...pathsWithoutDiff(tool).map((path) => `path: ${path}`), ...otherInput(tool)].join("\n");
    const parts = [
      `**Tool${result.isUpdate ? " updated" : ""}${state}:** ${code(title)}${escapeLine(exitSuffix(tool))}`,
      !result.isUpdate && command !== oneLine(title) && tool.command && fenced("sh", command),
      !result.isUpdate && input && fenced("yaml", input),
      ...result.diffs.map(({ path, oldText, newText }) =>
        fenced(
          "diff",
          [`--- ${oneLine(path)}`, `+++ ${oneLine(path)}`, ...diffLines(oldText ?? "", newText)].join("\n"),
        ),
      ),
      result.output.trim() && fenced("", result.output.trimEnd()),
    ];
    return this.#block(parts.filter(Boolean).join("\n\n"));
  }

  #question(question: QuestionItem): string {
    const { answer, fields } = question;
    const verdict = answer
      ? `**Permission ${answer.decision}** by the ${escapeLine(answeredBy(answer))}:`
      : "**Permission waiting:**";
    const line = `${verdict} ${code(questionHeadline(question))}${escapeLine(choiceSuffix(question))}`;
    return this.#block(fields?.length ? `${line}\n\n${fenced("", fieldList(fields))}` : line);
  }

  #stream(type: TextItem["type"], piece: string, continues: boolean, heading = "thinking"): string {
    let opening = "";
    if (this.#streaming !== type || !continues) {
      const title = heading.charAt(0).toUpperCase() + heading.slice(1);
      opening = this.#endStream() + this.#ownLines(type === "message" ? "" : `\n> _${title}_\n>`);
    }
    this.#streaming = type;
    const [first = "", ...others] = this.#text.push(piece).split("\n");
    const lines = [this.#line + first, ...others];
    this.#line = lines.pop() ?? "";
    return opening + lines.map((line) => this.#streamedLine(line)).join("");
  }

  /** The agent's Markdown stays, but its HTML is text: one unclosed tag or comment would hide all that follows. */
  #streamedLine(given: string): string {
    const isQuoted = this.#streaming !== "message";
    // The shell agent's text is a program's output, so every line of it is indented as code.
    if (this.#isShell && !isQuoted) return `    ${given}\n`;
    const line = isQuoted ? `> ${given}` : given;
    const kind = this.#blocks.take(line);
    if (kind === "code") return `${line}\n`;
    const { text, isUnpaired } = escapeHtml(line, !(kind === "continuation" && this.#hasUnpairedTicks));
    this.#hasUnpairedTicks = isUnpaired;
    return `${text}\n`;
  }

  /** A message that stops inside a code block must not make code of all that follows. */
  #endStream(): string {
    const rest = this.#line && this.#streamedLine(this.#line);
    const fence = this.#blocks.closingFence;
    this.#line = "";
    this.#streaming = undefined;
    this.#text = new SafeText(false);
    return fence ? rest + this.#ownLines(fence) : rest;
  }

  #block(text: string): string {
    return this.#endStream() + this.#ownLines(`\n${plain(text)}`);
  }

  #ownLines(text: string): string {
    for (const line of text.split("\n")) this.#blocks.take(line);
    return `${text}\n`;
  }
}

function filesText({ topic, text, lines }: FilesNote): string {
  return [code(`[${topic}] ${text}`), ...(lines.length > 0 ? [fenced("", lines.join("\n"))] : [])].join("\n\n");
}

function planText({ entries, text }: PlanItem): string {
  const items = entries.map(
    ({ text, status }) => `- [${status === "completed" ? "x" : " "}] ${escapeLine(oneLine(text))}`,
  );
  if (text) items.push(fenced("", text.trimEnd()));
  return items.length > 0 ? ["**Plan**", "", ...items].join("\n") : "**Plan removed**";
}
