import type { Output } from "./output.js";
import { paint, type Style } from "./style.js";
import { printable } from "./text.js";

const STYLES: [RegExp, Style][] = [
  [/^diff --git /, "bold"],
  [/^@@/, "cyan"],
  [/^\+/, "green"],
  [/^-/, "red"],
];

/** A pipe or a file gets the patch's own bytes. A terminal gets colours, and sees each control character as an escape. */
export async function printPatch(output: Output, patch: AsyncIterable<Uint8Array>): Promise<void> {
  const decoder = new TextDecoder();
  let rest = "";
  for await (const bytes of patch) {
    if (process.stdout.isTTY) {
      const lines = decoder.decode(bytes, { stream: true }).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() as string;
      output.write(lines.map((line) => `${shown(line)}\n`).join(""));
    } else process.stdout.write(bytes);
    await output.drained();
  }
  output.write(shown(rest + decoder.decode()));
}

function shown(line: string): string {
  const style = STYLES.find(([start]) => start.test(line))?.[1];
  return style ? paint(style, printable(line)) : printable(line);
}
