import type { ToolCallUpdate } from "@holdfast/protocol";
import { contentLabel } from "./content.js";
import { asText, type Fields, fieldsOf, isFields, listOf, numberOr, textOr } from "./values.js";

/** A change to one file. `oldText` is `null` for a new one. */
export interface ToolDiff {
  path: string;
  oldText: string | null;
  newText: string;
}

/** What is known of a tool call. */
export interface Tool {
  toolCallId: string;
  /** The call that began the subagent whose tool this is, if the agent says so. */
  parentToolCallId?: string;
  title: string;
  /** One of ACP's tool kinds. */
  kind: string;
  /** `unfinished` is a tool that was still open when its turn ended. */
  status: "pending" | "in_progress" | "completed" | "failed" | "unfinished";
  command?: string;
  paths: string[];
  diffs: ToolDiff[];
  /** Plain text. Until the tool has run, it may be the agent's description of it. */
  output: string;
  exitCode?: number;
  signal?: string;
  /** The agent's `rawInput`. */
  input?: unknown;
}

/** What a tool's terminal has reported. Agents send it in `_meta`, a piece at a time. */
export interface Terminal {
  output: string;
  exitCode?: number;
  signal?: string;
}

const STATUSES: readonly unknown[] = ["pending", "in_progress", "completed", "failed"];
const PATH_FIELDS = ["file_path", "filePath", "path"];
/** Where agents put a tool's text in `rawOutput`, most complete first. */
const OUTPUT_FIELDS = ["aggregated_output", "formatted_output", "output", "content", "message", "error"];
const STATUS_FIELDS: readonly string[] = ["exitCode", "exit_code", "signal"];

/**
 * A tool call with one more update or permission request. An empty input or list of locations erases nothing, and a
 * diff stays when later content has none. A request's input adds to the known one, as it often has only a part of it.
 */
export function mergeToolCall(
  known: ToolCallUpdate | undefined,
  update: ToolCallUpdate,
  source: "update" | "request" = "update",
): ToolCallUpdate {
  const { sessionUpdate: _, _meta, content, locations, rawInput, ...plain } = update as Fields;
  const merged: Fields = {
    ...known,
    ...Object.fromEntries(Object.entries(plain).filter(([, value]) => value != null)),
  };
  if (Array.isArray(locations) && (locations.length > 0 || !merged.locations)) merged.locations = locations;
  if (isFields(rawInput) && isFields(merged.rawInput) && (source === "request" || Object.keys(rawInput).length === 0)) {
    merged.rawInput = { ...merged.rawInput, ...rawInput };
  } else if (rawInput != null) merged.rawInput = rawInput;
  if (Array.isArray(content)) {
    merged.content = content.some(isDiff) ? content : [...listOf(merged.content).filter(isDiff), ...content];
  }
  // A terminal's pieces are events, and would be shown again if they were kept as state.
  const meta = Object.entries(fieldsOf(_meta)).filter(([key]) => !key.startsWith("terminal_"));
  if (meta.length > 0) merged._meta = { ...fieldsOf(merged._meta), ...Object.fromEntries(meta) };
  return merged as ToolCallUpdate;
}

function isDiff(part: unknown): boolean {
  return fieldsOf(part).type === "diff";
}

export function mergeTerminal(known: Terminal | undefined, update: Fields): Terminal | undefined {
  const { terminal_output, terminal_output_delta, terminal_exit } = fieldsOf(update._meta);
  const piece = textOr(fieldsOf(terminal_output_delta ?? terminal_output).data);
  if (piece === undefined && !terminal_exit) return known;
  const { exit_code, signal } = fieldsOf(terminal_exit);
  return {
    output: (known?.output ?? "") + (piece ?? ""),
    exitCode: numberOr(exit_code) ?? known?.exitCode,
    signal: textOr(signal) ?? known?.signal,
  };
}

/** Reads a merged call, wherever its agent put each fact. */
export function readTool(call: ToolCallUpdate, terminal?: Terminal): Tool {
  const { toolCallId, title, name, kind, status, content, locations, rawInput, rawOutput, _meta } = call as Fields;
  const [input, result, parts] = [fieldsOf(rawInput), fieldsOf(rawOutput), listOf(content)];
  const command = commandOf(input.command ?? input.cmd);
  const diffs = parts.filter(isDiff).map(({ path, oldText, newText }) => ({
    path: asText(path),
    oldText: oldText == null ? null : asText(oldText),
    newText: asText(newText),
  }));
  const named = [...listOf(locations), ...diffs].flatMap(({ path }) => textOr(path) ?? []);
  const paths = named.length > 0 ? named : PATH_FIELDS.flatMap((field) => textOr(input[field]) ?? []);
  const exitCode = terminal?.exitCode ?? exitCodeIn(result);
  const signal = terminal?.signal ?? textOr(result.signal);
  const parentToolCallId = textOr(fieldsOf(fieldsOf(_meta).claudeCode).parentToolUseId);
  return {
    toolCallId: asText(toolCallId),
    ...(parentToolCallId !== undefined && { parentToolCallId }),
    title: asText(title) || command || asText(name) || asText(toolCallId),
    kind: asText(kind) || "other",
    status: STATUSES.includes(status) ? (status as Tool["status"]) : "pending",
    ...(command !== undefined && { command }),
    paths: [...new Set(paths)],
    diffs,
    output: outputOf(call as Fields, terminal, status === "failed" || Boolean(exitCode)),
    ...(exitCode !== undefined && { exitCode }),
    ...(signal !== undefined && { signal }),
    ...(rawInput != null && { input: rawInput }),
  };
}

function commandOf(command: unknown): string | undefined {
  if (!Array.isArray(command)) return textOr(command);
  const quoted = (word: string): string =>
    /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return command.map(asText).map(quoted).join(" ");
}

function exitCodeIn({ exitCode, exit_code, metadata, contents }: Fields): number | undefined {
  const candidates = [exitCode, exit_code, fieldsOf(metadata).exit, ...listOf(contents).map((part) => part.exitCode)];
  return candidates.find((each) => typeof each === "number");
}

/** A terminal's own part has no text: that comes in `_meta`. */
function contentText(parts: readonly Fields[]): string {
  return parts
    .filter(({ type }) => type !== "diff" && type !== "terminal")
    .map((part) => (part.type === "content" ? unfenced(contentLabel(part.content)) : contentLabel(part)))
    .filter((text) => text.trim() !== "")
    .join("\n");
}

/** Some agents wrap output in a Markdown code block, which each view would wrap again. */
function unfenced(text: string): string {
  const [opening, fence] = /^(`{3,})[^`\n]*\n/.exec(text) ?? [];
  const body = text.trimEnd();
  if (!opening || !body.endsWith(`\n${fence}`)) return text;
  const inner = body.slice(opening.length, body.lastIndexOf("\n"));
  return `\n${inner}`.includes(`\n${fence}`) ? text : inner;
}

/**
 * Agents say the same thing in up to three places, each in its own spelling, so the first that has text stands for all.
 * But the cause of a failure, and a command's own streams, are added if that text lacks them.
 */
function outputOf(
  { content, rawInput, rawOutput }: Fields,
  terminal: Terminal | undefined,
  hasFailed: boolean,
): string {
  const [parts, raw] = [listOf(content), fieldsOf(rawOutput)];
  const words = isFields(rawOutput)
    ? OUTPUT_FIELDS.map((field) => textOr(raw[field])).find(Boolean)
    : asText(rawOutput);
  const streams = [textOr(raw.stdout), textOr(raw.stderr)];
  const text = contentText(parts);
  const candidates = [terminal?.output, text === fieldsOf(rawInput).description ? "" : text, words];
  const wanted = hasFailed ? [...candidates, ...streams, textOr(raw.error)] : [candidates.find(Boolean), ...streams];
  const output = wanted.reduce<string>(withLines, "");
  // Beside a diff, other raw fields only repeat the change.
  const hasMore = Object.entries(raw).some(([field, value]) => value !== "" && !STATUS_FIELDS.includes(field));
  return output || (hasMore && !parts.some(isDiff) ? JSON.stringify(raw, null, 2) : "");
}

function withLines(text: string, more: string | undefined): string {
  if (!more || text.includes(more.trim())) return text;
  return more.includes(text.trim()) ? more : `${text.trimEnd()}\n${more}`;
}
