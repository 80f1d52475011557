import type { TurnLimits } from "@holdfast/agent-connection";
import { usageError } from "../failure.js";
import type { Options } from "./options.js";
import { parseDurationMs } from "./values.js";

/** The budget of `--max-tool-calls`, `--max-time` and `--max-cost`, if any is given. */
export function parseLimits(options: Options): TurnLimits | undefined {
  const { "max-tool-calls": calls, "max-time": time, "max-cost": cost } = options;
  if ((calls ?? time ?? cost) === undefined) return undefined;
  if (calls !== undefined && !/^\d{1,9}$/.test(calls))
    throw usageError(`--max-tool-calls takes a whole number, from 0, not: ${calls}`);
  return {
    maxToolCalls: calls === undefined ? undefined : Number(calls),
    maxTimeMs: parseDurationMs("max-time", time),
    ...(cost !== undefined && parseCost(cost)),
  };
}

function parseCost(text: string): TurnLimits {
  const [, amount, currency] = /^(\d{1,12}(?:\.\d+)?|\.\d+)(?: ?([a-z]{3}))?$/i.exec(text) ?? [];
  if (!Number(amount))
    throw usageError(`--max-cost takes US dollars above 0, as in 2.50, or an amount such as 2.50EUR, not: ${text}`);
  return { maxCost: Number(amount), currency: currency?.toUpperCase() };
}
