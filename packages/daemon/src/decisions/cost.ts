/** What a turn has cost, from reports that ACP makes cumulative, and the words for a cost limit that does not hold. */
import type { TurnLimits } from "@holdfast/protocol";
import type { PromptRecord, StoredSession, TurnCost } from "@holdfast/store";
import type { Updates } from "../acp/read-lines.js";
import { quote, usageIn } from "../acp/read-payloads.js";
import { knownAgentOf } from "./known-agent.js";

const WORK_KINDS: readonly unknown[] = ["agent_message_chunk", "agent_thought_chunk", "tool_call"];
/** Sums of decimal fractions are rounded to this many places, so that a turn may cost exactly its limit. */
const COST_DIGITS = 9;

export function currencyOf({ currency = "USD" }: TurnLimits): string {
  return currency;
}

export function costAtDelivery({ record, incarnation }: StoredSession): TurnCost {
  if (incarnation?.costBeginsAnew) return { spent: 0 };
  const total = record.usage?.cost;
  return { spent: 0, total, ...(!total && record.restore && { hasUnknownStart: true }) };
}

/** Gives `before` itself if the updates change nothing. */
export function followCost(before: TurnCost, { kinds, jsons }: Updates, currency: string): TurnCost {
  let cost = before;
  for (const [index, kind] of kinds.entries()) {
    if (cost.reported === "last" && WORK_KINDS.includes(kind)) cost = { ...cost, reported: "mid_turn" };
    const total = kind === "usage_update" ? usageIn(JSON.parse(jsons[index] as string)).cost : undefined;
    if (!total) continue;
    if (total.currency.toUpperCase() !== currency) {
      cost = { ...cost, otherCurrency: total.currency };
      continue;
    }
    const unreported = cost.hasUnknownStart ? total.amount : 0;
    const previous = cost.total?.currency.toUpperCase() === currency ? cost.total.amount : unreported;
    // A total that falls has begun again from nothing.
    const added = total.amount < previous ? Math.max(total.amount, 0) : total.amount - previous;
    // A total that is only repeated says nothing of this turn yet.
    const reported = cost.reported ?? (added > 0 || total.amount === 0 ? "last" : undefined);
    cost = { ...cost, total, spent: Number((cost.spent + added).toFixed(COST_DIGITS)), reported };
  }
  return cost;
}

/** Before a turn: what is known of the agent. */
export function expectedCostWarning(model: StoredSession, { limits }: PromptRecord): string | undefined {
  if (limits?.maxCost === undefined) return undefined;
  const reported = model.record.agent === null ? "never" : knownAgentOf(model)?.reportsCost;
  if (reported === "never") return "The cost limit is not in force: this agent reports no cost.";
  return reported && "The cost limit cannot stop this turn: this agent reports its cost only at a turn's end.";
}

/** After a turn: what the agent did. */
export function costWarning(cost: TurnCost, currency: string, hasStoppedTurn: boolean): string | undefined {
  if (cost.otherCurrency !== undefined)
    return `The cost limit was not in force: it is in ${currency}, and the agent reported its cost in ${quote(cost.otherCurrency)}.`;
  if (cost.hasUnknownStart && cost.total)
    return "The cost limit counted only from the agent's first report: what the conversation cost before this turn is unknown.";
  if (!cost.reported) return "The cost limit was not in force: the agent reported no cost for this turn.";
  if (cost.reported === "mid_turn" || hasStoppedTurn) return undefined;
  return "The cost limit could not stop this turn: the agent reported its cost only at the turn's end.";
}
