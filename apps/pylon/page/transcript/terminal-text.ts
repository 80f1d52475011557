import { stripAnsi } from "../format.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: it is the code that erases a line
const ERASE = /\u001b\[[02]?K/;

/** Output as a terminal would leave it: with no colour codes, and each carriage return writing over its line. */
export function terminalText(output: string): string {
  if (!output.includes("\r")) return stripAnsi(output);
  return output.split("\n").map(overwritten).join("\n");
}

function overwritten(line: string): string {
  let shown = "";
  for (const written of line.split("\r").reverse()) {
    shown += stripAnsi(written).slice(shown.length);
    if (ERASE.test(written)) break;
  }
  return shown;
}
