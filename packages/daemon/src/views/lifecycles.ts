import { type Attribution, CORRELATED_PROMPT_LIFECYCLE, type PromptLifecycles } from "@holdfast/protocol";
import type { LogRow } from "@holdfast/store";
import { lifecycleOf } from "../decisions/prompts.js";
import type { Session } from "../sessions/session.js";

/** How many ended prompts a list gives in full, and then how many by id alone. Older ids still never run again. */
export const ENDED_LIFECYCLES: number = 64;
export const EXPIRED_LIFECYCLES: number = 64;

/** The current conversation's correlated prompts, oldest first. */
export function lifecyclesOf({ id, model, services }: Session): PromptLifecycles {
  const ended = services.store.sessions
    .latestEndedPrompts(id, ENDED_LIFECYCLES + EXPIRED_LIFECYCLES)
    .filter(({ conversationId }) => conversationId === model.record.conversation.id);
  const expired = ended.splice(ENDED_LIFECYCLES).reverse().map(lifecycleOf);
  return {
    records: [...ended.reverse(), ...model.prompts.filter(({ correlated }) => correlated)].map(lifecycleOf),
    expired: expired.map(({ correlationId, deliveryCrossed }) => ({ correlationId, deliveryCrossed })),
  };
}

/** The `attribution` of an event, for an attachment that negotiated it. */
export function attributionOf(
  correlationId: string | null,
  capabilities: ReadonlySet<string>,
): Attribution | undefined {
  if (!capabilities.has(CORRELATED_PROMPT_LIFECYCLE)) return undefined;
  return correlationId === null ? { scope: "session" } : { scope: "prompt", correlationId };
}

/** Whether a row holds a prompt's phase, which is a frame of its own and no event. */
export function isLifecycleRow(row: LogRow): boolean {
  return row.type === "prompt_lifecycle";
}
