import type { LogEntry, LogEvent, SessionUpdate } from "@holdfast/agent-connection";
import { formatCursor } from "../command-line/cursor.js";
import { eventNote, promptOf, textOf } from "./event-text.js";
import type { Output } from "./output.js";
import { permissionTitle } from "./permission-text.js";
import { asText, jsonLine, oneLine } from "./text.js";

type ToolUpdate = Extract<SessionUpdate, { sessionUpdate: "tool_call" | "tool_call_update" }>;

/** Prints a session's events. A `turn` is the user's own, whose prompt and failure need not be told here. */
export class Transcript {
  #prompt = "";
  readonly #toolTitles = new Map<string, string>();

  constructor(
    readonly output: Output,
    readonly scope: "turn" | "log",
    /** Open requests are put to the user as questions, which name them. */
    readonly asks: boolean,
  ) {}

  show(entry: LogEntry): void {
    const { event } = entry;
    if (this.output.json) this.output.write(jsonLines(entry));
    else if (event.type === "acp_updates") this.#showUpdates(event.updates);
    else this.#showEvent(event);
  }

  #showUpdates(updates: readonly SessionUpdate[]): void {
    const { output } = this;
    let text = "";
    for (const update of updates) {
      if (update.sessionUpdate === "agent_message_chunk" && update.content?.type === "text") {
        text += asText(update.content.text);
        continue;
      }
      output.write(text);
      text = "";
      if (update.sessionUpdate === "agent_message_chunk") output.note(textOf(update.content));
      else if (update.sessionUpdate === "agent_thought_chunk") output.streamNote("[thinking] ", textOf(update.content));
      else if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "tool_call_update")
        this.#showTool(update);
    }
    output.write(text);
  }

  #showTool(update: ToolUpdate): void {
    const { toolCallId, status, rawInput, rawOutput } = update;
    const title = oneLine(asText(update.title ?? this.#toolTitles.get(toolCallId) ?? toolCallId));
    if (status === "completed" || status === "failed") this.#toolTitles.delete(toolCallId);
    else this.#toolTitles.set(toolCallId, title);
    if (status === "failed") {
      const exitCode = (rawOutput as { exitCode?: unknown } | undefined)?.exitCode;
      this.output.note(`[tool failed] ${title}${typeof exitCode === "number" ? ` (exit ${exitCode})` : ""}`);
    } else if (update.sessionUpdate === "tool_call") {
      // The shell agent's one tool is the prompt itself.
      if ((rawInput as { command?: unknown } | undefined)?.command !== this.#prompt)
        this.output.note(`[tool] ${title}`);
    }
  }

  #showEvent(event: LogEvent): void {
    const { output } = this;
    if (event.type === "turn_started") this.#prompt = promptOf(event.prompt);
    if (event.type === "permission_requested" && !(event.open && this.asks))
      output.note(`[permission] ${oneLine(permissionTitle(event.request))}`);
    if (event.type === "permission_resolved") output.note(`[permission ${event.decision}] by the ${event.by}`);
    if (this.scope === "turn") return;
    if (event.type === "turn_started") output.endLine();
    if (event.type === "turn_ended" && event.prompt) output.note(promptOf(event.prompt).trimEnd().replace(/^/gm, "> "));
    const note = event.type === "turn_started" ? this.#prompt.trimEnd().replace(/^/gm, "> ") : eventNote(event);
    if (note) output.note(note);
  }
}

/** Each update gets a line and a cursor of its own, so the lines do not depend on how updates were batched. */
export function jsonLines({ event, cursor, correlationId: id }: LogEntry): string {
  if (event.type !== "acp_updates") return jsonLine({ ...event, id, cursor: formatCursor(cursor) });
  const last = event.updates.length - 1;
  return event.updates
    .map((update, index) => jsonLine({ type: "update", update, id, cursor: formatCursor(cursor, last - index) }))
    .join("");
}
