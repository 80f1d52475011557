/** A turn's limits: what it has used is stored with it, and the first limit that it goes past cancels it. */
import type { ExceededLimit, ToolCallUpdate, TurnLimits } from "@holdfast/protocol";
import type { Budget, PromptRecord, StoredSession } from "@holdfast/store";
import type { Updates } from "../acp/read-lines.js";
import { costAtDelivery, costWarning, currencyOf, followCost } from "./cost.js";
import { type Draft, runningPrompt } from "./draft.js";
import { knownAgentOf } from "./known-agent.js";
import { hasEnded } from "./open-tools.js";
import { cancelPrompt } from "./prompts.js";

/** Past this, the oldest is forgotten, and may be counted again. */
const MAX_COUNTED_TOOLS = 1024;

export function newBudget({ model, world }: Draft, { maxCost }: TurnLimits): Budget {
  const cost = maxCost === undefined ? undefined : costAtDelivery(model);
  return { startedAt: world.now, toolCalls: 0, openTools: [], cost };
}

/** 0.2.0 delivers a prompt without a budget, so such a turn's begins when it is adopted. */
export function adoptBudget(draft: Draft): void {
  const { limits, turn } = runningPrompt(draft.model) ?? {};
  if (limits && !turn?.budget) draft.setTurn({ budget: { ...newBudget(draft, limits), isLate: true } });
}

/** The running turn's limits and budget, if it has any. */
function budgetOf(model: StoredSession): { limits: TurnLimits; budget: Budget } | undefined {
  const { limits, turn } = runningPrompt(model) ?? {};
  return limits && turn?.budget && { limits, budget: turn.budget };
}

/** When the running turn's time is up, unless it is already being cancelled. */
export function deadlineOf(model: StoredSession): number | undefined {
  const { limits, budget } = budgetOf(model) ?? {};
  if (!budget || limits?.maxTimeMs === undefined || runningPrompt(model)?.turn?.cancelRequestedAt) return undefined;
  return Date.parse(budget.startedAt) + limits.maxTimeMs;
}

export function checkTime(draft: Draft): void {
  const max = budgetOf(draft.model)?.limits.maxTimeMs;
  const overMs = Date.parse(draft.world.now) - (deadlineOf(draft.model) ?? Number.POSITIVE_INFINITY);
  if (max !== undefined && overMs >= 0) exceed(draft, { name: "maxTimeMs", max, used: max + overMs });
}

/** A request may be the first news of its tool. Once the turn is cancelled here, the request is too. */
export function chargeRequest(draft: Draft, tool: ToolCallUpdate): void {
  checkTime(draft);
  countTool(draft, { toolCallId: tool.toolCallId }, true);
}

export function chargeUpdates(draft: Draft, updates: Updates): void {
  if (budgetOf(draft.model)?.limits.maxToolCalls !== undefined) {
    for (const [index, tool] of updates.tools.entries()) {
      if (tool) countTool(draft, tool, updates.kinds[index] === "tool_call");
    }
  }
  const { limits, budget } = budgetOf(draft.model) ?? {};
  if (!budget?.cost || limits?.maxCost === undefined) return;
  const currency = currencyOf(limits);
  const cost = followCost(budget.cost, updates, currency);
  if (cost === budget.cost) return;
  draft.setTurn({ budget: { ...budget, cost } });
  if (cost.spent <= limits.maxCost) return;
  // A cancel could only make a turn that has finished pass for one that has not.
  const hasFinished = knownAgentOf(draft.model)?.reportsCost === "at_turn_end";
  exceed(draft, { name: "maxCost", max: limits.maxCost, used: cost.spent, currency }, !hasFinished);
}

/** An id stands for one call until that ends, as some agents use it again. */
function countTool(draft: Draft, tool: ToolCallUpdate, mayBegin: boolean): void {
  const { limits, budget } = budgetOf(draft.model) ?? {};
  if (!budget || limits?.maxToolCalls === undefined) return;
  const id = String(tool.toolCallId);
  const isOpen = budget.openTools.includes(id);
  if (isOpen ? !hasEnded(tool) : !mayBegin) return;
  const others = budget.openTools.filter((each) => each !== id);
  const openTools = hasEnded(tool) ? others : [...others, id].slice(-MAX_COUNTED_TOOLS);
  const toolCalls = budget.toolCalls + (isOpen ? 0 : 1);
  draft.setTurn({ budget: { ...budget, toolCalls, openTools } });
  if (toolCalls > limits.maxToolCalls)
    exceed(draft, { name: "maxToolCalls", max: limits.maxToolCalls, used: toolCalls });
}

/** A turn that is already being cancelled keeps that cause. */
function exceed(draft: Draft, exceeded: ExceededLimit, cancels = true): void {
  const prompt = runningPrompt(draft.model);
  if (!prompt?.turn?.budget || prompt.turn.cancelRequestedAt) return;
  draft.setTurn({ budget: { ...prompt.turn.budget, exceeded } });
  if (cancels) cancelPrompt(draft, prompt.id);
}

/** For the outcome of a turn that ends now. `wasCutShort` is the agent's own word that it stopped for a cancel. */
export function budgetOutcome(
  { limits, turn }: PromptRecord,
  wasCutShort: boolean,
): { limit?: ExceededLimit; limitWarning?: string } {
  if (!limits || !turn?.budget) return {};
  const { exceeded, cost, isLate } = turn.budget;
  const limitWarning = isLate
    ? "The limits were not held for the whole turn: an older daemon ran a part of it."
    : cost && costWarning(cost, currencyOf(limits), wasCutShort && exceeded?.name === "maxCost");
  return { ...(exceeded && { limit: exceeded }), ...(limitWarning && { limitWarning }) };
}
