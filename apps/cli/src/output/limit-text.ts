/** Words for a limit that a turn went past. */
import type { ExceededLimit, TurnOutcome } from "@holdfast/agent-connection";

export const LIMIT_OPTIONS: Readonly<Record<ExceededLimit["name"], string>> = {
  maxToolCalls: "--max-tool-calls",
  maxTimeMs: "--max-time",
  maxCost: "--max-cost",
};

export function limitOf(outcome: TurnOutcome | undefined): ExceededLimit | undefined {
  return outcome?.status === "cancelled" ? undefined : outcome?.limit;
}

export function limitWarningOf(outcome: TurnOutcome): string | undefined {
  return outcome.status === "cancelled" ? undefined : outcome.limitWarning;
}

export function limitText({ name, max, used, currency }: ExceededLimit): string {
  const amount = name === "maxTimeMs" ? `${max / 1000}s` : max;
  return `over ${LIMIT_OPTIONS[name]} ${amount}${currency ? ` ${currency}, at ${used} ${currency}` : ""}`;
}
