import { shellQuote } from "@holdfast/config";

export { shellQuote };

function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** JSON on one line for every reader: some split lines at U+2028 and U+2029, and terminals obey C1 controls. */
export function jsonLine(value: unknown): string {
  return `${JSON.stringify(value).replace(/[\u007f-\u009f\u2028\u2029]/g, escapeCharacter)}\n`;
}

/** Shows control characters, but for newlines and tabs, so that a title cannot drive a terminal or reorder a line. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, escapeCharacter);
}

export function oneLine(text: string): string {
  return printable(text.replace(/[\r\n\t]+/g, " "));
}

export function shorten(line: string, length: number): string {
  if (line.length <= length) return line;
  return `${line.slice(0, Math.max(0, length - 1)).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A session's name as a word of a command that the user may paste. */
export function sessionArgument(name: string): string {
  return name.startsWith("-") ? `--session=${shellQuote(name)}` : shellQuote(name);
}

/** A field of an agent's that should be text. Only an update's kind is checked on its way here. */
export function asText(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

/** Adds `flags` to the command that each line suggests, if it `takesThem`. The rest of a line is its arguments. */
export function withFlags(text: string, flags: string, takesThem = (_command: string): boolean => true): string {
  return text.replace(/: holdfast (([a-z]+).*)/g, (hint, rest: string, command: string) =>
    takesThem(command) ? `: holdfast ${flags} ${rest}` : hint,
  );
}
