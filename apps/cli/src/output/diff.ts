import { structuredPatch } from "diff";

/** Past this many changed lines, finding the smallest diff takes too long. */
const MAX_EDITS = 2000;

/** A unified diff's hunks, line by line. */
export function diffLines(oldText: string, newText: string): string[] {
  const patch = structuredPatch("", "", oldText, newText, "", "", { context: 2, maxEditLength: MAX_EDITS });
  if (!patch) return [...marked("-", oldText), ...marked("+", newText)];
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines.filter((line) => !line.startsWith("\\")),
  ]);
}

function marked(mark: string, text: string): string[] {
  const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
  return lines.map((line) => mark + line);
}
