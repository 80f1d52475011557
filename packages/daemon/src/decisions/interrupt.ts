import { cancelAgentTurn } from "./agent-turn.js";
import { type Draft, runningPrompt } from "./draft.js";
import { cancelPrompt } from "./prompts.js";

/** Puts a prompt that was just admitted ahead of those that wait, and cancels the running turn. */
export function interruptFor(draft: Draft, promptId: string): void {
  const { prompts } = draft.model;
  const overtaken = prompts.filter(({ id, turn }) => id !== promptId && !turn);
  draft.set({ prompts: [...prompts.filter(({ id, turn }) => id === promptId || turn), ...overtaken] });
  for (const { id } of overtaken) draft.effects.push({ type: "requeue_prompt", promptId: id });
  const running = runningPrompt(draft.model);
  if (running) cancelPrompt(draft, running.id);
  else cancelAgentTurn(draft);
}
