import type { LogRecord, SessionStatus, SessionUpdate } from "@holdfast/agent-connection";
import { toolParts } from "../terminal/tool-text.js";
import { eventNote, promptOf, textOf } from "./event-text.js";
import { permissionTitle } from "./permission-text.js";
import { SafeText } from "./safe-text.js";
import { agentName, label } from "./status-text.js";
import { oneLine } from "./text.js";
import { exitSuffix, planEntries, type ToolCall, ToolCalls, toolTitle } from "./tool-calls.js";

/** Turns a log into a document, piece by piece. It has no control sequences, colours included. */
export class Markdown {
  readonly #tools = new ToolCalls();
  readonly #titles = new Map<string, string>();
  #text = plainText();
  #streaming: "message" | "thought" | undefined;
  /** The line of the agent's text that is not yet whole, and the code fence that the lines before left open. */
  #line = "";
  #fence: string | undefined;
  /** The shell agent's text is a program's output. Every line of it is indented as code. */
  #isOutput = false;

  heading(status: SessionStatus): string {
    this.#isOutput = status.agent === null && !status.external;
    const facts = `- Agent: ${code(agentName(status))}\n- Directory: ${code(status.cwd)}\n- Opened: ${status.createdAt}`;
    return `# ${oneLine(label(status))}\n\n${facts}\n`;
  }

  add({ event, at }: LogRecord): string {
    if (event.type === "acp_updates") return event.updates.map((update) => this.#update(update)).join("");
    if (event.type === "turn_started") {
      this.#tools.beginTurn(event.prompt);
      return this.#block(`## ${at}\n\n${promptOf(event.prompt).trimEnd().replace(/^/gm, "> ")}`);
    }
    if (event.type === "permission_requested")
      this.#titles.set(event.request.requestId, permissionTitle(event.request));
    if (event.type === "permission_resolved") {
      const title = this.#titles.get(event.requestId) ?? event.requestId;
      this.#titles.delete(event.requestId);
      return this.#block(`**Permission ${event.decision}** by the ${event.by}: ${code(title)}`);
    }
    const note = eventNote(event);
    const unsent = event.type === "turn_ended" && event.prompt && promptOf(event.prompt).trimEnd();
    return (
      (event.type === "turn_ended" ? this.end() : "") +
      (unsent ? this.#block(unsent.replace(/^/gm, "> ")) : "") +
      (note ? this.#block(code(note)) : "")
    );
  }

  /** Gives all that is held back. */
  end(): string {
    const unfinished = this.#tools.endTurn().map((tool) => this.#tool(tool));
    return unfinished.join("") + this.#endStream();
  }

  #update(update: SessionUpdate): string {
    if (update.sessionUpdate === "agent_message_chunk") return this.#stream("message", textOf(update.content));
    if (update.sessionUpdate === "agent_thought_chunk") return this.#stream("thought", textOf(update.content));
    if (update.sessionUpdate === "plan") {
      const items = planEntries(update.entries).map(
        ({ text, status }) => `- [${status === "completed" ? "x" : " "}] ${text}`,
      );
      return this.#block(["**Plan**", "", ...items].join("\n"));
    }
    const ended = this.#tools.take(update);
    return ended ? this.#tool(ended) : "";
  }

  #tool(tool: ToolCall): string {
    const state = tool.status === "completed" ? "" : tool.status === "failed" ? " failed" : " unfinished";
    const parts = toolParts(tool.content).map((part) =>
      part.path === undefined
        ? fenced("", part.text)
        : fenced("diff", [`--- ${oneLine(part.path)}`, `+++ ${oneLine(part.path)}`, ...part.lines].join("\n")),
    );
    return this.#block([`**Tool${state}:** ${code(toolTitle(tool))}${exitSuffix(tool)}`, ...parts].join("\n\n"));
  }

  #stream(kind: "message" | "thought", piece: string): string {
    const opening =
      this.#streaming === kind ? "" : `${this.#endStream()}\n${kind === "thought" ? "> _Thinking_\n>\n" : ""}`;
    this.#streaming = kind;
    const [first = "", ...others] = this.#text.push(piece).split("\n");
    const lines = [this.#line + first, ...others];
    this.#line = lines.pop() ?? "";
    return opening + lines.map((line) => this.#streamedLine(line)).join("");
  }

  #streamedLine(line: string): string {
    if (this.#streaming === "thought") return `> ${line}\n`;
    if (this.#isOutput) return `    ${line}\n`;
    const [, fence, rest] = /^ {0,3}(`{3,}(?!.*`)|~{3,})(.*)/.exec(line) ?? [];
    if (!this.#fence) this.#fence = fence;
    else if (fence?.startsWith(this.#fence) && rest?.trim() === "") this.#fence = undefined;
    return `${line}\n`;
  }

  /** A turn that stops inside a code block must not make code of all that follows. */
  #endStream(): string {
    const rest = (this.#line && this.#streamedLine(this.#line)) + (this.#fence ? `${this.#fence}\n` : "");
    this.#line = "";
    this.#streaming = this.#fence = undefined;
    this.#text = plainText();
    return rest;
  }

  #block(text: string): string {
    return `${this.#endStream()}\n${plainText().push(`${text}\n`)}`;
  }
}

function plainText(): SafeText {
  return new SafeText(false);
}

/** More backticks than `text` has in a row. */
function ticksFor(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

function code(text: string): string {
  const ticks = ticksFor(text, 1);
  const pad = ticks.length > 1 ? " " : "";
  return ticks + pad + oneLine(text) + pad + ticks;
}

function fenced(language: string, text: string): string {
  const plain = plainText().push(`${text}\n`);
  const ticks = ticksFor(plain, 3);
  return `${ticks}${language}\n${plain}${ticks}`;
}
