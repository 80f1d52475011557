import { fields, fieldsOf } from "./checks.js";
import { correlationId, id, prompt, route } from "./common-fields.js";
import type { PromptParams, SessionRoute } from "./core.js";
import { type CommandsOf, command, typeOf } from "./descriptor.js";
import type { EventMeta } from "./frames.js";
import type { EventCursor } from "./session.js";

/** A prompt has a caller's id and visible phases, and events name their prompt. An attachment must negotiate it. */
export const CORRELATED_PROMPT_LIFECYCLE = "correlated_prompt_lifecycle_v1";

/** The phases of a prompt. The last three are final, and `cancelled` comes only before delivery. */
export type PromptPhase = "owned" | "queued" | "delivered" | "completed" | "failed" | "cancelled";

/** Where a prompt stands. */
export interface PromptLifecycle {
  correlationId: string;
  phase: PromptPhase;
  kind: "model_prompt";
  /** A positive integer that only grows. */
  revision: number;
  /** True from `delivered` on: the prompt may have reached the agent, and is never sent again. */
  deliveryCrossed: boolean;
}

/** The conversation's open prompts and its latest ended ones, then the ids of some older ones. */
export interface PromptLifecycles {
  records: PromptLifecycle[];
  expired: { correlationId: string; deliveryCrossed: boolean }[];
}

/** Whose event this is. ACP updates name no prompt, so the daemon attributes them by their timing. */
export type Attribution = { scope: "prompt"; correlationId: string } | { scope: "session" };

/** A prompt entered a phase. */
export interface PromptLifecycleFrame {
  type: "prompt_lifecycle";
  activeSessionId: string;
  lifecycle: PromptLifecycle;
  meta?: EventMeta;
}

/** What `submit_correlated_prompt` gives. */
export interface SubmitResult {
  lifecycle: PromptLifecycle;
  /** The id was known, so nothing was run. */
  duplicate: boolean;
  /** With `acp_updates_v1`: the place in the log just before this prompt's first event. */
  cursor?: EventCursor;
}

/** What `cancel_correlated_prompt` gives. */
export type CancelResult =
  | {
      status: "cancelled" | "too_late" | "expired";
      ownershipCrossed: boolean;
      deliveryCrossed: boolean;
      lifecycle?: PromptLifecycle;
    }
  | { status: "unknown"; ownershipCrossed: "unknown"; deliveryCrossed: "unknown" };

/** Names the conversation that the caller expects behind the route. */
export interface ConversationRoute extends SessionRoute {
  sessionId: string;
}

const correlatedPromptCommands = {
  submit_correlated_prompt: command({
    capability: CORRELATED_PROMPT_LIFECYCLE,
    params: fieldsOf<PromptParams & ConversationRoute & { correlationId: string }>({
      ...prompt,
      sessionId: id,
      correlationId,
    }),
    result: typeOf<SubmitResult>(),
    effect: "prompt",
    answersLate: false,
    actsOnConversation: false,
  }),
  cancel_correlated_prompt: command({
    capability: CORRELATED_PROMPT_LIFECYCLE,
    params: fields({ ...route, sessionId: id, correlationId }),
    result: typeOf<CancelResult>(),
    effect: "journaled",
    answersLate: false,
    actsOnConversation: false,
  }),
  get_prompt_lifecycles: command({
    capability: CORRELATED_PROMPT_LIFECYCLE,
    params: fieldsOf<ConversationRoute>({ ...route, sessionId: id }),
    result: typeOf<PromptLifecycles>(),
    effect: "read",
    answersLate: false,
    actsOnConversation: false,
  }),
};
export default correlatedPromptCommands;

/** The commands of `correlated_prompt_lifecycle_v1`. */
export type CorrelatedPromptCommands = CommandsOf<typeof correlatedPromptCommands>;
