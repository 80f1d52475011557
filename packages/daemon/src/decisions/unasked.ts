/** Counts the tools of a turn that changed or ran something with no request, under a policy that needed one. */
import type { ToolCallUpdate } from "@holdfast/protocol";
import type { PromptRecord } from "@holdfast/store";
import { type Draft, runningPrompt } from "./draft.js";
import { needsAsking } from "./policy.js";

const CHANGING_KINDS: readonly unknown[] = ["edit", "delete", "move", "execute"];
/** Only tools that have not ended are kept. */
const MAX_ASKED_TOOLS = 1024;

function isWatched({ model: { record } }: Draft, prompt: PromptRecord): boolean {
  return record.agent !== null && needsAsking(record, prompt);
}

export function noteAskedTool(draft: Draft, toolCallId: string): void {
  const prompt = runningPrompt(draft.model);
  if (!prompt?.turn || !isWatched(draft, prompt)) return;
  const { askedTools = [] } = prompt.turn;
  if (!askedTools.includes(toolCallId))
    draft.setTurn({ askedTools: [...askedTools, toolCallId].slice(-MAX_ASKED_TOOLS) });
}

/** A command that fails has still run, while an edit that fails has changed nothing. */
function hasActed({ kind, status }: ToolCallUpdate): boolean {
  return CHANGING_KINDS.includes(kind) && (status === "completed" || kind === "execute");
}

/** Takes the tools that have just ended, each with all that is known of it. */
export function countUnasked(draft: Draft, ended: readonly ToolCallUpdate[]): void {
  const prompt = runningPrompt(draft.model);
  if (ended.length === 0 || !prompt?.turn || !isWatched(draft, prompt)) return;
  const { askedTools = [], unasked = 0 } = prompt.turn;
  const asked = new Set(askedTools);
  const count = ended.filter((tool) => !asked.delete(tool.toolCallId) && hasActed(tool)).length;
  if (count > 0 || asked.size < askedTools.length) draft.setTurn({ askedTools: [...asked], unasked: unasked + count });
}

/** For the outcome of a turn that ends now. A command that it leaves running counts too. */
export function unaskedIn(draft: Draft, prompt: PromptRecord): { unasked?: number } {
  if (!prompt.turn) return {};
  const asked = new Set(prompt.turn.askedTools);
  const running = (isWatched(draft, prompt) ? [...draft.model.tools.values()] : []).filter(
    (tool) => tool.status === "in_progress" && hasActed(tool) && !asked.has(tool.toolCallId),
  );
  const unasked = (prompt.turn.unasked ?? 0) + running.length;
  return unasked > 0 ? { unasked } : {};
}
