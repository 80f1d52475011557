import type { PermissionRequest } from "@holdfast/agent-connection";
import { fieldsOf, textOr } from "../json.js";
import { SafeText } from "../output/safe-text.js";
import { asText, oneLine, printable } from "../output/text.js";
import { diffLines } from "./diff.js";
import { paint, type Style } from "./style.js";

const DIFF_STYLES: Readonly<Record<string, Style>> = { "+": "green", "-": "red", "@": "cyan" };
const MAX_DIFF_LINES = 60;
const MAX_OUTPUT_LINES = 6;
const MAX_LINE_LENGTH = 400;

/** A part of a tool call's content: a change to a file, or text. */
export type ToolPart = { path: string; lines: string[] } | { path?: undefined; text: string };

export function toolParts(content: unknown): ToolPart[] {
  return (Array.isArray(content) ? content.map(fieldsOf) : []).flatMap((part): ToolPart[] => {
    if (part.type === "diff") {
      return [{ path: asText(part.path), lines: diffLines(textOr(part.oldText) ?? "", textOr(part.newText) ?? "") }];
    }
    const text = textOr(fieldsOf(part.content).text);
    return text?.trim() ? [{ text: text.trimEnd() }] : [];
  });
}

/** The start of a tool's diffs and output, for a terminal. */
export function toolSummary(content: unknown): string {
  return indent(
    toolParts(content).flatMap((part) => {
      if (part.path !== undefined) return diffText(part.path, firstLines(part.lines, MAX_DIFF_LINES));
      const lines = firstLines(part.text.split(/\r\n?|\n/), MAX_OUTPUT_LINES);
      return lines.map((line) => paint("dim", new SafeText().push(line)));
    }),
  );
}

/** All that the user is asked to allow: nothing is cut, and control characters are shown. */
export function requestDetails({ content, rawInput, title }: PermissionRequest["toolCall"]): string {
  const parts = toolParts(content);
  const lines = parts.flatMap((part) =>
    part.path === undefined ? printable(part.text).split("\n") : diffText(part.path, part.lines),
  );
  const hasDiff = parts.some(({ path }) => path !== undefined);
  const input = Object.entries(hasDiff ? {} : fieldsOf(rawInput)).filter(([, value]) => value !== title);
  return indent([...input.flatMap(([key, value]) => printable(`${key}: ${asText(value)}`).split("\n")), ...lines]);
}

function diffText(path: string, lines: readonly string[]): string[] {
  const painted = lines.map((line) => paint(DIFF_STYLES[line.charAt(0)] ?? "dim", printable(line.replace(/\r$/, ""))));
  return [paint("bold", oneLine(path)), ...painted];
}

function firstLines(lines: readonly string[], count: number): string[] {
  const shown = lines.slice(0, count).map((line) => shorten(line, MAX_LINE_LENGTH));
  return lines.length > count ? [...shown, `… ${lines.length - count} more lines`] : shown;
}

export function shorten(line: string, length: number): string {
  return line.length > length ? `${line.slice(0, Math.max(0, length - 1))}…` : line;
}

function indent(lines: readonly string[]): string {
  return lines.map((line) => `    ${line}`).join("\n");
}
