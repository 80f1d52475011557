/** The few words by which a list shows a session or a waiting prompt. */
import type { Draft } from "./draft.js";

const MAX_CHARS = 200;
export const BRIEF_HEADING = "# Handover from ";

/** The start of a text, as one line. Its cost does not grow with the text. */
export function excerptOf(text: string): string {
  const start = text.trimStart().slice(0, 4 * MAX_CHARS);
  const line = start.replace(/[\s\p{Cc}]+/gu, " ").trim();
  const cut = line.length > MAX_CHARS ? `${line.slice(0, MAX_CHARS - 1).replace(/\p{Cs}$/u, "")}…` : line;
  // A slice would keep the whole text in memory.
  return Buffer.from(cut).toString();
}

/** Notes a prompt that the session has taken. Whoever prompts a session has come back to it from its successor. */
export function notePrompt(draft: Draft, excerpt: string | undefined): void {
  const { firstPrompt, successor } = draft.model.record;
  if (excerpt && firstPrompt === undefined) draft.setRecord({ firstPrompt: excerpt });
  if (successor !== undefined) draft.setRecord({ successor: undefined });
}

/** In ACP, `null` clears the title, and an update without one leaves it. */
export function takeTitle(draft: Draft, given: unknown): void {
  if (given !== null && typeof given !== "string") return;
  const title = excerptOf(given ?? "") || undefined;
  // Claude and Codex take a title from a prompt's first text, which after a handover is the brief and not the user's words.
  if (title?.startsWith(BRIEF_HEADING)) return;
  if (title !== draft.model.record.title) draft.setRecord({ title });
}
