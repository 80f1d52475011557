/**
 * A prompt's lifecycle:
 *
 *     owned ─► queued ─► delivered ─► completed
 *       └────────┴─► cancelled   └──► failed (from any open phase)
 *
 * `delivered` commits with the prompt's one line in the outbox, and no phase leads back: that is all of "no prompt twice".
 */

import {
  type ApprovalPolicy,
  type Failure,
  isRecord,
  MAX_QUEUED_PROMPTS,
  type PermissionRules,
  type PromptLifecycle,
  type StopReason,
  type TurnLimits,
  type TurnOutcome,
} from "@holdfast/protocol";
import type { AgentProfile, PromptRecord, Turn } from "@holdfast/store";
import type { AgentResponse, Updates } from "../acp/read-lines.js";
import { failureOf, objectOr, quote } from "../acp/read-payloads.js";
import { Refusal } from "../refusal.js";
import { agentTurnOf, cancelAgentTurn, endAgentTurn, holdsPrompts } from "./agent-turn.js";
import { keepOpenTools, setWork, workOf } from "./background-tasks.js";
import { budgetOutcome, newBudget } from "./budgets.js";
import { expectedCostWarning } from "./cost.js";
import { type Draft, hasTakenSettings, runningPrompt } from "./draft.js";
import { NO_TOOLS } from "./open-tools.js";
import { cancelPermissions } from "./permissions.js";
import { policyWarning } from "./policy-warning.js";
import { abandonSteers } from "./steering.js";
import { notePrompt } from "./titles.js";
import { admitSettings, awaitsSettings, prepareAgent } from "./turn-settings.js";
import { unaskedIn } from "./unasked.js";

export interface NewPrompt {
  id: string;
  correlated: boolean;
  contentJson: string;
  contentHash: string;
  excerpt?: string;
  hasImages: boolean;
  needs?: string[];
  hasOnlyTextFiles?: boolean;
  approve: ApprovalPolicy | null;
  settings?: Record<string, string>;
  rules?: PermissionRules;
  limits?: TurnLimits;
  queueIfBusy: boolean;
}

export function admitPrompt(draft: Draft, { contentJson, queueIfBusy, ...given }: NewPrompt, goesFirst = false): void {
  const { prompts, record } = draft.model;
  if ((prompts.length > 0 || holdsPrompts(draft.model)) && !queueIfBusy) throw new Refusal("session_busy");
  if (prompts.length - (runningPrompt(draft.model) ? 1 : 0) >= MAX_QUEUED_PROMPTS) throw new Refusal("queue_full");

  const prompt: PromptRecord = {
    ...given,
    ...admitSettings(draft, given, goesFirst),
    conversationId: record.conversation.id,
    origin: { generation: record.conversation.generation, sequence: draft.world.head },
    phase: "owned",
    revision: 1,
    turn: null,
    outcome: null,
  };
  draft.set({ prompts: [...prompts, prompt] });
  notePrompt(draft, prompt.excerpt);
  draft.effects.push({ type: "add_prompt", prompt, contentJson });
  announce(draft, prompt);
  if (prompts.length > 0 || !canDeliver(draft) || awaitsSettings(prompt)) move(draft, prompt, { phase: "queued" });
}

function canDeliver(draft: Draft): boolean {
  return (
    draft.phase.state === "live" &&
    draft.model.linked &&
    !runningPrompt(draft.model) &&
    !holdsPrompts(draft.model) &&
    hasTakenSettings(draft.incarnation)
  );
}

/** Sends the oldest waiting prompt, if the agent is free and has taken the settings for it. */
export function deliverNext(draft: Draft): void {
  for (prepareAgent(draft); canDeliver(draft); prepareAgent(draft)) {
    const { binding, prompts, record } = draft.model;
    const [prompt] = prompts;
    if (!prompt || !binding) return;
    const { takesImages, takes } = binding.profile;
    const inlinesFiles = prompt.hasOnlyTextFiles === true && !takes?.includes("resource");
    const needs = prompt.needs?.filter((type) => !(inlinesFiles && type === "resource"));
    const refused = prompt.hasImages && !takesImages ? "image" : needs?.find((type) => !takes?.includes(type));
    if (refused) {
      const detail = `The agent does not offer to take ${refused === "resource" ? "embedded files that are not text" : refused === "image" ? "images" : refused}.`;
      failPrompt(draft, prompt, { code: "unsupported_content", detail });
      continue;
    }
    if (!draft.world.mayDeliver(prompt.id)) {
      draft.effects.push({ type: "await_tree", promptId: prompt.id });
      return;
    }
    const number = draft.nextLine();
    const { agentSessionId } = binding;
    const turn: Turn = { request: number, cancelRequestedAt: null, denials: 0, silentSinceDenial: false };
    if (prompt.limits) turn.budget = newBudget(draft, prompt.limits);
    const incarnation = draft.incarnation.id;
    const delivered: PromptRecord = {
      ...prompt,
      phase: "delivered",
      turn,
      revision: prompt.revision + 1,
      excerpt: undefined,
    };
    announce(draft, delivered);
    draft.effects.push({
      type: "deliver",
      promptId: prompt.id,
      incarnation,
      number,
      agentSessionId,
      ...(inlinesFiles && { inlinesFiles }),
      policyWarning: policyWarning(draft.model, delivered),
      limitWarning: expectedCostWarning(draft.model, prompt),
      ...draft.attribute(prompt),
    });
    draft.setPrompt(delivered);
    draft.set({ tools: NO_TOOLS });
    endAgentTurn(draft);
    if (workOf(draft.model).baseline === null) setWork(draft, { baseline: draft.world.takeBaseline() });
    if (!record.conversation.prompted) draft.setRecord({ conversation: { ...record.conversation, prompted: true } });
  }
}

/** ACP's updates name no prompt, so they belong to the turn that runs when they arrive, or else to the session. */
export function logUpdates(draft: Draft, { kinds, jsons }: Updates): void {
  const prompt = runningPrompt(draft.model);
  draft.logUpdates(jsons, prompt);
  if (prompt?.turn?.silentSinceDenial && (kinds.includes("agent_message_chunk") || kinds.includes("tool_call"))) {
    draft.setTurn({ silentSinceDenial: false });
  }
}

/** Ends the running turn with the agent's response to it. */
export function endTurn(
  draft: Draft,
  prompt: PromptRecord,
  turn: Turn,
  response: AgentResponse,
  profile: AgentProfile,
): void {
  const hasEndedByItself =
    turn.cancelRequestedAt === null && "result" in response && objectOr(response.result).stopReason !== "cancelled";
  // An agent may end its turn and still await an answer.
  if (!hasEndedByItself) cancelPermissions(draft, { promptId: prompt.id });
  keepOpenTools(draft, hasEndedByItself);
  if ("error" in response) {
    failPrompt(draft, prompt, failureOf("session/prompt", response.error, "agent_error", profile));
    return;
  }
  const { result } = response;
  if (!isRecord(result) || typeof result.stopReason !== "string") {
    failPrompt(draft, prompt, {
      code: "agent_error",
      detail: `The turn's result has no stop reason: ${quote(result)}`,
    });
    return;
  }
  // Some agents call a turn done that they cut short for a cancel.
  const wasCancelled = turn.cancelRequestedAt !== null && result.stopReason === "end_turn";
  const stopReason = wasCancelled ? "cancelled" : (result.stopReason as StopReason);
  const stoppedByItself = turn.cancelRequestedAt === null && turn.denials > 0;
  const endedByDenial =
    stoppedByItself && (stopReason === "cancelled" || (stopReason === "end_turn" && turn.silentSinceDenial));
  const usage = isRecord(result.usage) ? { usage: result.usage } : {};
  const totalTokens = usage.usage?.totalTokens;
  if (typeof totalTokens === "number") draft.setRecord({ usage: { ...draft.model.record.usage, totalTokens } });
  if (stopReason === "end_turn" && turn.reportedError !== undefined) {
    const detail = `The agent reported an error: ${turn.reportedError.trim() || "it gave no cause."}`;
    failPrompt(draft, prompt, { code: "agent_error", detail });
    return;
  }
  end(
    draft,
    prompt,
    { status: "completed", stopReason, denials: turn.denials, endedByDenial, ...usage },
    result.stopReason === "cancelled",
  );
}

/** Withdraws a prompt that waits, or asks the agent to end its turn. By default it is the agent's own turn, or else the oldest open prompt. */
export function cancelPrompt(draft: Draft, promptId?: string): void {
  const { prompts } = draft.model;
  if (promptId === undefined && (prompts.length === 0 || holdsPrompts(draft.model))) {
    if (agentTurnOf(draft.model)) cancelAgentTurn(draft);
    else cancelPermissions(draft);
    return;
  }
  const prompt = prompts.find(({ id }) => promptId === undefined || id === promptId);
  if (!prompt) return;
  if (!prompt.turn) {
    end(draft, prompt, { status: "cancelled" });
    return;
  }
  draft.setTurn({ cancelRequestedAt: prompt.turn.cancelRequestedAt ?? draft.world.now });
  draft.send({ method: "session/cancel", params: { sessionId: draft.model.binding?.agentSessionId } });
  cancelPermissions(draft);
}

/** Fails every open prompt, so that none of them can run under a later agent. */
export function failAllPrompts(draft: Draft, failure: Failure, inDoubt = false): void {
  abandonSteers(draft);
  cancelPermissions(draft);
  const { prompts } = draft.model;
  for (const prompt of prompts) failPrompt(draft, prompt, failure, inDoubt);
}

export function failPrompt(draft: Draft, prompt: PromptRecord, failure: Failure, inDoubt = false): void {
  end(draft, prompt, { status: "failed", failure, mayHaveBeenDelivered: inDoubt || prompt.turn !== null });
}

function end(draft: Draft, prompt: PromptRecord, ending: TurnOutcome, wasCutShort = false): void {
  const changes = draft.world.changesOf(prompt.id);
  const outcome: TurnOutcome = {
    ...ending,
    ...unaskedIn(draft, prompt),
    ...budgetOutcome(prompt, wasCutShort),
    ...(changes && { changes }),
  };
  if (prompt.turn) draft.log({ type: "turn_ended", outcome }, prompt);
  else draft.effects.push({ type: "end_undelivered", promptId: prompt.id, outcome, ...draft.attribute(prompt) });
  move(draft, prompt, { phase: outcome.status, outcome, excerpt: undefined });
}

function move(draft: Draft, prompt: PromptRecord, change: Pick<PromptRecord, "phase"> & Partial<PromptRecord>): void {
  const moved: PromptRecord = { ...prompt, ...change, revision: prompt.revision + 1 };
  announce(draft, moved);
  draft.setPrompt(moved);
}

function announce(draft: Draft, prompt: PromptRecord): void {
  if (prompt.correlated) draft.logJson("prompt_lifecycle", JSON.stringify(lifecycleOf(prompt)), 1, prompt);
}

export function lifecycleOf({ id, phase, revision, turn }: PromptRecord): PromptLifecycle {
  return { correlationId: id, phase, kind: "model_prompt", revision, deliveryCrossed: turn !== null };
}
