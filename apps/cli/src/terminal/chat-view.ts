import type { LogEvent, LogRecord, PermissionRequest, SessionUpdate } from "@holdfast/agent-connection";
import { fieldsOf } from "../json.js";
import { eventNote, isContext, textOf } from "../output/event-text.js";
import { permissionTitle } from "../output/permission-text.js";
import { SafeText } from "../output/safe-text.js";
import { asText, oneLine, printable } from "../output/text.js";
import { exitSuffix, planEntries, type ToolCall, ToolCalls, toolTitle } from "../output/tool-calls.js";
import { Prose } from "./prose.js";
import type { Screen } from "./screen.js";
import { paint } from "./style.js";
import { toolSummary } from "./tool-text.js";

type Resolved = Extract<LogEvent, { type: "permission_resolved" }>;
type Block = "prompt" | "message" | "thought" | "tool" | "plan" | "note";

const ANSWERED_BY: Readonly<Record<Resolved["by"], string>> = { client: "", policy: " by the policy", daemon: "" };

/** Prints a session's log as a conversation. A tool is printed when it ends: until then its title may change. */
export class ChatView {
  readonly tools = new ToolCalls();
  /** The requests that this terminal has answered. */
  readonly answeredHere = new Set<string>();
  readonly #screen: Screen;
  readonly #titles = new Map<string, string>();
  /** The requests that were put to the user, with their tools, whose diffs need no second showing. */
  readonly #asked = new Set<string>();
  readonly #askedTools = new Set<string>();
  #block: Block | undefined;
  #text = new SafeText();
  #pieces = new SafeText();
  #prose: Prose | undefined;
  #plan = "";

  /** The shell agent's text is a program's output, and no `prose`. */
  constructor(
    screen: Screen,
    readonly speaks: "prose" | "output",
  ) {
    this.#screen = screen;
  }

  show({ event }: LogRecord): void {
    if (event.type === "acp_updates") for (const update of event.updates) this.#showUpdate(update);
    else if (event.type === "turn_started") {
      this.tools.beginTurn(event.prompt);
      const parts = event.prompt.map((part) => (isContext(part) ? "[with a handover's brief]" : textOf(part)));
      const text = printable(parts.join("\n").trimEnd()).replaceAll("\n", "\n  ");
      this.#block = "note";
      this.#lines("prompt", `${paint("cyan", "❯")} ${paint("bold", text)}`);
    } else if (event.type === "permission_requested")
      this.#titles.set(event.request.requestId, oneLine(permissionTitle(event.request)));
    else if (event.type === "permission_resolved") this.#showAnswer(event);
    else {
      if (event.type === "turn_ended") this.#prose?.flush();
      if (event.type === "turn_ended") for (const tool of this.tools.endTurn()) this.#showTool(tool);
      const note = eventNote(event);
      if (note) this.note(note);
    }
  }

  /** Prints what is held back of the agent's text. */
  endText(): void {
    this.#prose?.flush();
    this.#prose = undefined;
  }

  note(text: string, style: "yellow" | "red" | "dim" = "yellow"): void {
    this.#lines("note", paint(style, printable(text)));
  }

  /** Makes room for a question, and gives its request with all that the agent has said of its tool. */
  beginQuestion(request: PermissionRequest): PermissionRequest {
    this.#block &&= "note";
    this.#begin("tool");
    const toolCall = this.tools.complete(request.toolCall);
    this.#asked.add(request.requestId);
    if (toolCall.content?.some?.((part) => part?.type === "diff")) this.#askedTools.add(toolCall.toolCallId);
    return { ...request, toolCall };
  }

  #showUpdate(update: SessionUpdate): void {
    if (update.sessionUpdate === "agent_message_chunk") this.#stream("message", textOf(update.content));
    else if (update.sessionUpdate === "agent_thought_chunk") this.#stream("thought", textOf(update.content));
    else if (update.sessionUpdate === "plan") this.#showPlan(update.entries);
    else if (update.sessionUpdate === "current_mode_update") this.note(`[mode] ${asText(update.currentModeId)}`, "dim");
    else {
      const ended = this.tools.take(update);
      if (ended) this.#showTool(ended);
    }
  }

  #showTool(tool: ToolCall): void {
    const mark = tool.status === "completed" ? paint("green", "✓") : tool.status === "failed" ? paint("red", "✗") : "·";
    const shown = this.#askedTools.delete(tool.toolCallId) && Array.isArray(tool.content);
    const summary = toolSummary(shown ? tool.content?.filter((part) => fieldsOf(part).type !== "diff") : tool.content);
    this.#lines("tool", `${mark} ${toolTitle(tool)}${exitSuffix(tool)}${summary && `\n${summary}`}`);
  }

  #showPlan(entries: unknown): void {
    const lines = planEntries(entries).map(({ text, status }) => {
      if (status === "completed") return `  ${paint("green", "✓")} ${paint("dim", text)}`;
      return status === "in_progress" ? `  ${paint("cyan", "▸")} ${text}` : `  ○ ${text}`;
    });
    const plan = lines.join("\n");
    if (plan !== "" && plan !== this.#plan) this.#lines("plan", `${paint("bold", "Plan")}\n${plan}`);
    this.#plan = plan;
  }

  #showAnswer({ requestId, decision, by }: Resolved): void {
    const elsewhere = this.#asked.delete(requestId) && !this.answeredHere.delete(requestId) && by === "client";
    const verdict = { allowed: "Allowed", denied: "Denied", cancelled: "Withdrawn" }[decision];
    const who = elsewhere ? " from elsewhere" : ANSWERED_BY[by];
    const title = this.#titles.get(requestId) ?? oneLine(requestId);
    this.#titles.delete(requestId);
    this.#lines("tool", `${paint(decision === "allowed" ? "green" : "yellow", `${verdict}${who}:`)} ${title}`);
  }

  #stream(block: "message" | "thought", piece: string): void {
    const text = this.#block === block ? piece : piece.replace(/^\n+/, "");
    if (text === "") return;
    this.#begin(block);
    // Prose cuts the text anew, and each piece must end its own colours.
    const print = (cut: string): void => {
      const safe = this.#pieces.push(cut);
      this.#screen.print(block === "thought" ? paint("dim", safe) : safe);
    };
    if (this.speaks === "prose") this.#prose ??= new Prose(print, () => this.#screen.columns);
    const safe = this.#text.push(text);
    if (this.#prose) this.#prose.push(safe);
    else print(safe);
  }

  #lines(block: Block, text: string): void {
    this.#begin(block);
    this.#screen.printLines(text);
  }

  /** An empty line stands between blocks of different kinds. */
  #begin(block: Block): void {
    if (block === this.#block) return;
    this.endText();
    if (this.#block) this.#screen.printLines("");
    this.#block = block;
    this.#text = new SafeText();
    this.#pieces = new SafeText();
  }
}
