/** Embedded text files, for an agent that takes no embedded files. Every agent takes text. */
import type { ContentBlock } from "@holdfast/protocol";
import { objectOr } from "./read-payloads.js";

export function hasOnlyTextFiles(content: readonly ContentBlock[]): boolean {
  const files = content.filter((block) => block.type === "resource");
  return files.length > 0 && files.every(({ resource }) => typeof objectOr(resource).text === "string");
}

/** A prompt's JSON with each file as a text block. A link would not do: the text may be unsaved, or on another machine. */
export function inlineTextFiles(contentJson: string): string {
  const blocks = (JSON.parse(contentJson) as ContentBlock[]).map((block) => {
    if (block.type !== "resource") return block;
    const { uri, text } = objectOr(block.resource);
    return { type: "text", text: `\n<file uri=${JSON.stringify(uri ?? "")}>\n${text}\n</file>\n` };
  });
  return JSON.stringify(blocks);
}
