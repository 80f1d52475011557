import type { TranscriptEntry } from "../hooks.js";
import { fieldsOf, listOf, textsIn, textsOf } from "./fields.js";

const WRITING_TOOLS: readonly unknown[] = ["Edit", "MultiEdit", "NotebookEdit", "Write"];
const INTERRUPTION = /^\[Request interrupted by user[^\]]*\]$/;
/** What wakes the agent with no user. Older versions give these entries no `origin`. */
const NOTIFICATION = /^<(task-notification|teammate-message|cross-session-message|channel|tick)[\s>]/;
/** What Claude Code adds in the user's name: reminders, an editor's state, and the user's own shell and its output. */
const ADDITION = /^<(system-reminder|local-command-\w+|bash-\w+|ide_\w+|user-prompt-submit-hook)>/;

export function readClaudeEntry(entry: Record<string, unknown>): TranscriptEntry {
  if (entry.isSidechain || entry.isCompactSummary) return {};
  const { content } = fieldsOf(entry.message);
  if (entry.type === "user") return { turnId: textsOf(entry.promptId)[0], ...readUserEntry(entry, content) };
  if (entry.type !== "assistant" || entry.isMeta) return {};
  const text = textsIn(content).join("\n");
  if (entry.isApiErrorMessage) return { outcome: { status: "failed", detail: text } };
  // On a resume, Claude Code makes up an answer for a turn that had none.
  if (fieldsOf(entry.message).model === "<synthetic>") return {};
  const edits = listOf(content).flatMap(({ id, name, input }) => {
    const { file_path, notebook_path } = fieldsOf(input);
    const paths = WRITING_TOOLS.includes(name) ? textsOf(file_path ?? notebook_path) : [];
    return paths.map((path) => ({ path, toolId: textsOf(id)[0] }));
  });
  return { answer: text, edits };
}

function readUserEntry({ origin, isMeta }: Record<string, unknown>, content: unknown): TranscriptEntry {
  const texts = textsIn(content);
  if (texts.some((text) => INTERRUPTION.test(text))) return { outcome: { status: "cancelled" } };
  const results = listOf(content).filter(({ type }) => type === "tool_result");
  if (results.length > 0) {
    return { failedToolIds: results.flatMap(({ is_error, tool_use_id }) => (is_error ? textsOf(tool_use_id) : [])) };
  }
  const { kind } = fieldsOf(origin);
  if (kind === undefined ? NOTIFICATION.test(texts[0] ?? "") : kind !== "human") return { beginsTurn: true };
  const typed = texts.filter((text) => !ADDITION.test(text));
  if (isMeta || (typed.length === 0 && texts.length > 0)) return {};
  return { beginsTurn: true, prompt: typed.map(asTyped).join("\n") };
}

/** A slash command is stored as tags. */
function asTyped(text: string): string {
  if (!/^<command-(name|message)>/.test(text)) return text;
  const inside = (tag: string): string | undefined => text.split(`<${tag}>`, 2)[1]?.split(`</${tag}>`, 1)[0];
  return textsOf(inside("command-name"), inside("command-args")).join(" ");
}
