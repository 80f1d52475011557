/**
 * Claude Code and Codex send no prompt with a turn's end, so it is read from their transcripts. Neither promises that
 * format: what cannot be found is left out, and the event is recorded all the same.
 */
import { closeSync, openSync, readSync, statSync } from "node:fs";
import type { ProviderEvent } from "@holdfast/agent-connection";
import { fieldsOf, parseJson, textOr } from "../json.js";

/** How much of a transcript's end is searched for the last prompt. */
const TRANSCRIPT_TAIL_BYTES = 8 * 1024 * 1024;
const WRITING_TOOLS: readonly unknown[] = ["Edit", "MultiEdit", "NotebookEdit", "Write"];

type Turn = NonNullable<ProviderEvent["turn"]>;

/** It is 0 for anything but a plain file, as reading a pipe could hang. */
export function transcriptSize(path: string): number {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.size : 0;
  } catch {
    return 0;
  }
}

export function readLastTurn(path: string): Turn {
  const files = new Set<string>();
  let answer: string | undefined;
  let prompt: string | undefined;
  for (const line of readTail(path).split("\n").reverse()) {
    const part = partOf(fieldsOf(parseJson(line)));
    for (const file of part.files ?? []) files.add(file);
    answer ??= part.answer;
    prompt = part.prompt;
    if (prompt) break;
  }
  return { prompt, answer, files: [...files].reverse() };
}

function partOf({ type, message, payload, isMeta, isSidechain, isCompactSummary }: Record<string, unknown>): Turn {
  if (type === "event_msg") {
    const event = fieldsOf(payload);
    if (event.type === "user_message") return { prompt: textOr(event.message) };
    return event.type === "agent_message" ? { answer: textOr(event.message) } : {};
  }
  if (isMeta || isSidechain || isCompactSummary) return {};
  const { content } = fieldsOf(message);
  const blocks = Array.isArray(content) ? content.map(fieldsOf) : [{ type: "text", text: content }];
  const text = textOr(blocks.flatMap((block) => (block.type === "text" && textOr(block.text)) || []).join("\n"));
  if (type === "user") return { prompt: text };
  if (type !== "assistant") return {};
  const inputs = blocks
    .map(fieldsOf)
    .flatMap(({ name, input }) => (WRITING_TOOLS.includes(name) ? [fieldsOf(input)] : []));
  return { answer: text, files: inputs.flatMap((input) => textOr(input.file_path ?? input.notebook_path) ?? []) };
}

function readTail(path: string): string {
  const size = transcriptSize(path);
  if (size === 0) return "";
  const buffer = Buffer.allocUnsafe(Math.min(size, TRANSCRIPT_TAIL_BYTES));
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    return buffer.toString("utf8", 0, readSync(file, buffer, 0, buffer.length, size - buffer.length));
  } catch {
    return "";
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
