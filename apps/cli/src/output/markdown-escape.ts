/** Keeps other people's text from becoming markup. */
import { SafeText } from "./safe-text.js";
import { oneLine } from "./text.js";

const INLINE_MARKUP = /[\\`*[<~|]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const AUTOLINK = /<(?:[a-z][a-z\d+.-]{1,31}:[^\s<>`]*|[\w.+-]+@[a-z\d][a-z\d.-]*[a-z\d])>/iy;

/** `text` without control sequences, colours included. */
export function plain(text: string): string {
  return new SafeText(false).push(`${text}\n`).slice(0, -1);
}

/** One line that reads as it was written. */
export function escapeLine(line: string): string {
  return line
    .replace(INLINE_MARKUP, "\\$&")
    .replace(/^( *)([#>+=-])/, "$1\\$2")
    .replace(/^( *\d+)([.)])(?= |$)/, "$1\\$2");
}

/** Lines that read as they were written. Only a code block keeps indents. */
export function verbatim(text: string): string {
  const safe = plain(text);
  if (/^[ \t]+\S/m.test(safe)) return fenced("", safe);
  return safe
    .split("\n")
    .map(escapeLine)
    .join("\n")
    .replace(/(?<=.)\n(?=.)/g, "  \n");
}

/**
 * Escapes the HTML in a line of Markdown, and leaves its code spans and links alone. A span that `isUnpaired` may end in
 * a later line, after which code cannot be told from text.
 */
export function escapeHtml(line: string, trustsSpans: boolean): { text: string; isUnpaired: boolean } {
  const tokens = /\\.|`+|<(?=\S)/g;
  let [text, copied, isUnpaired] = ["", 0, !trustsSpans];
  for (let token = tokens.exec(line); token; token = tokens.exec(line)) {
    if (token[0] === "<") {
      AUTOLINK.lastIndex = token.index;
      if (AUTOLINK.test(line)) continue;
      text += `${line.slice(copied, token.index)}\\`;
      copied = token.index;
    } else if (token[0].startsWith("`") && !isUnpaired) {
      const closing = new RegExp(`(?<!\`)\`{${token[0].length}}(?!\`)`, "g");
      closing.lastIndex = tokens.lastIndex;
      if (closing.test(line)) tokens.lastIndex = closing.lastIndex;
      else isUnpaired = true;
    }
  }
  return { text: text + line.slice(copied), isUnpaired };
}

/** More backticks than `text` has in a row. */
function ticksFor(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

export function code(text: string): string {
  const ticks = ticksFor(text, 1);
  const pad = ticks.length > 1 || text === "" ? " " : "";
  return ticks + pad + oneLine(text) + pad + ticks;
}

export function fenced(language: string, text: string): string {
  const safe = plain(text);
  const ticks = ticksFor(safe, 3);
  return `${ticks}${language}\n${safe}\n${ticks}`;
}
