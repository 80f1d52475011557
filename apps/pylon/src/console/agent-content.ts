/** Reads what an agent sent. The daemon passes that on unchecked, so nothing here trusts its shape. */
import type { ToolContent, ToolItem } from "./wire.js";

const MAX_SHOWN_CHARS = 200_000;
const MAX_LABEL_CHARS = 2000;

export type Fields = Record<string, unknown>;

export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

export function listOf(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fieldsOf) : [];
}

export function shown(value: unknown, max: number = MAX_SHOWN_CHARS): string {
  const text = typeof value === "string" ? value : value == null ? "" : JSON.stringify(value, null, 2);
  return text.length > max ? `${text.slice(0, max)}\n[${text.length - max} more characters are in the log]` : text;
}

export function label(value: unknown): string {
  return shown(value, MAX_LABEL_CHARS);
}

/** A block's text, or a word for what it is. No image is ever loaded. */
export function blockText(block: unknown): string {
  const { type, text, name, uri, mimeType, resource } = fieldsOf(block);
  if (type === "text") return typeof text === "string" ? text : "";
  return type === undefined ? "" : `[${label(type)}: ${label(name ?? uri ?? fieldsOf(resource).uri ?? mimeType)}]`;
}

/** A tool call with the fields that an update names. */
export function withToolUpdate(
  known: ToolItem | undefined,
  { title, kind, status, rawInput, rawOutput, content }: Fields,
): ToolItem {
  const tool: ToolItem = {
    kind: "tool",
    title: "A tool",
    toolKind: "other",
    status: "pending",
    input: "",
    content: [],
    ...known,
  };
  if (title != null) tool.title = label(title);
  if (kind != null) tool.toolKind = label(kind);
  if (status != null) tool.status = label(status);
  if (rawInput != null) tool.input = shown(rawInput).replace(/^\{\}$/, "");
  if (Array.isArray(content)) tool.content = listOf(content).flatMap(toolContent);
  // Raw output only stands in for content, and a later one replaces it.
  if (rawOutput != null && tool.content.every((part) => "isRaw" in part))
    tool.content = [{ type: "text", text: shown(rawOutput), isRaw: true }];
  return tool;
}

function toolContent({ type, content, path, oldText, newText }: Fields): ToolContent[] {
  if (type === "content") return [{ type: "text", text: shown(blockText(content)) }];
  if (type !== "diff") return [];
  const texts = {
    oldText: shown(oldText, Number.POSITIVE_INFINITY),
    newText: shown(newText, Number.POSITIVE_INFINITY),
  };
  // A diff of cut texts would show changes that nobody made.
  return texts.oldText.length + texts.newText.length > 10 * MAX_SHOWN_CHARS
    ? [{ type: "text", text: `The change to ${label(path)} is too large to show. It is in the log.` }]
    : [{ type: "diff", path: label(path), ...texts }];
}
