import type { TranscriptEntry } from "../hooks.js";
import { fieldsOf, listOf, textsIn, textsOf } from "./fields.js";

/** Gemini's hook has the prompt and the answer, so only the edits are read. */
export function readGeminiEntry({ type, content, toolCalls }: Record<string, unknown>): TranscriptEntry {
  if (type === "user") {
    return { beginsTurn: textsIn(content).length > 0 && !listOf(content).some((part) => part.functionResponse) };
  }
  const paths = listOf(toolCalls).flatMap(({ status, resultDisplay }) => {
    const { fileDiff, filePath } = fieldsOf(resultDisplay);
    return status === "success" && fileDiff ? textsOf(filePath) : [];
  });
  return { edits: paths.map((path) => ({ path })) };
}
