/** The indented lines under a tool or a question. This loads the diff library, so a turn with no tools does not load it. */
import type { Question, Tool, ToolDiff } from "@holdfast/transcript";
import { diffLines } from "./diff.js";
import { fieldList } from "./form-text.js";
import { ruleText } from "./rule-text.js";
import { SafeText } from "./safe-text.js";
import type { Painter, Style } from "./style.js";
import { asText, oneLine, printable, shorten } from "./text.js";

const DIFF_STYLES: Readonly<Record<string, Style>> = { "+": "green", "-": "red", "@": "cyan" };
const MAX_DIFF_LINES = 60;
const MAX_OUTPUT_LINES = 6;
const MAX_LINE_LENGTH = 400;

const unstyled: Painter = (_style, text) => text;

/** The start of a tool's diffs and output. With no `paint`, the output loses its own colours too. */
export function toolSummary({ diffs, output }: Pick<Tool, "diffs" | "output">, paint: Painter = unstyled): string {
  const lines = output.trim() === "" ? [] : firstLines(output.trimEnd().split(/\r\n?|\n/), MAX_OUTPUT_LINES);
  return indent([
    ...diffs.flatMap((diff) => diffText(diff, paint, MAX_DIFF_LINES)),
    ...lines.map((line) => paint("dim", (paint === unstyled ? new SafeText(false) : new SafeText()).push(line))),
  ]);
}

/** All that a question asks beyond its title: nothing is cut, and control characters are shown. */
export function questionDetails({ tool, fields = [], rule, doubt }: Question, paint: Painter = unstyled): string {
  if (!tool) return fieldList(fields);
  const { title, command, diffs, output } = tool;
  const facts = [
    ...(command === undefined || command === title ? [] : [`command: ${command}`]),
    ...pathsWithoutDiff(tool).map((path) => `path: ${path}`),
    ...otherInput(tool),
    ...(rule ? [`asked by the rule: ${ruleText(rule)}`] : []),
    ...(doubt ? [`asked because the rules cannot judge it: ${doubt}`] : []),
    ...(output.trim() === "" || output === title ? [] : [output.trimEnd()]),
  ];
  return indent([
    ...facts.flatMap((fact) => printable(fact).split("\n")),
    ...diffs.flatMap((diff) => diffText(diff, paint)),
  ]);
}

export function pathsWithoutDiff({ paths, diffs }: Tool): string[] {
  const changed = new Set(diffs.map(({ path }) => path));
  return paths.filter((path) => !changed.has(path));
}

/** The fields of a tool's input that its other parts do not repeat. */
export function otherInput({ input, title, command, paths, diffs, output }: Tool): string[] {
  if (input === undefined) return [];
  // A patch, or a list of edits, is the diff in another spelling.
  const isInDiff = (value: unknown): boolean =>
    typeof value === "string"
      ? diffs.some(
          ({ oldText, newText }) => value.includes("\n") || newText.includes(value) || oldText?.includes(value),
        )
      : diffs.length > 0 && typeof value === "object";
  const shown = new Set<unknown>([title, command, output, ...paths]);
  const fields = typeof input === "object" && !Array.isArray(input) ? (input as object) : { input };
  return Object.entries(fields)
    .filter(([key, value]) => !shown.has(value) && !isInDiff(value) && !(key === "command" && Array.isArray(value)))
    .map(([key, value]) => `${key}: ${asText(value)}`);
}

function diffText({ path, oldText, newText }: ToolDiff, paint: Painter, maxLines?: number): string[] {
  const lines = diffLines(oldText ?? "", newText);
  const painted = (maxLines ? firstLines(lines, maxLines) : lines).map((line) =>
    paint(DIFF_STYLES[line.charAt(0)] ?? "dim", printable(line.replace(/\r$/, ""))),
  );
  return [paint("bold", oneLine(path)), ...painted];
}

function firstLines(lines: readonly string[], count: number): string[] {
  const shown = lines.slice(0, count).map((line) => shorten(line, MAX_LINE_LENGTH));
  return lines.length > count ? [...shown, `… ${lines.length - count} more lines`] : shown;
}

function indent(lines: readonly string[]): string {
  return lines.map((line) => `    ${line}`).join("\n");
}
