/** Adds to a failure what the agent wrote outside ACP, which is often its only explanation. */
import { stripVTControlCharacters } from "node:util";
import type { Draft } from "./draft.js";

const MAX_STDERR_CHARS = 2000;
/** The first line of a JSON object that is printed over several. */
const OPENS_JSON = /^\s*\{\s*("[^{}]*,\s*)?$/;

export function withStderr(detail: string, stderrTail = ""): string {
  const words = stripVTControlCharacters(stderrTail).trim().slice(-MAX_STDERR_CHARS);
  return words ? `${detail}\nThe end of its stderr:\n${words}` : detail;
}

export function withSkippedLines({ model }: Draft, detail: string): string {
  const { count, sample } = model.record.skippedLines;
  if (sample.length === 0) return detail;
  const lines = stripVTControlCharacters(sample.join("\n"));
  const more = count > sample.length ? ` (${count} in all)` : "";
  return `${detail}\nLines on its stdout that are not ACP messages were skipped${more}:\n${lines}`;
}

/** Then the agent may well have answered, and no longer timeout would help. */
export function hasSplitMessage({ model }: Draft): boolean {
  return model.record.skippedLines.sample.some((line) => OPENS_JSON.test(line));
}
