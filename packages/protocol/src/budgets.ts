/** The offer of `limits` on a prompt, and of `limit` and `limitWarning` in its outcome. */
export const TURN_BUDGETS = "turn_budgets_v1";

/** A turn's budget. The daemon cancels a turn that goes past any part of it. */
export interface TurnLimits {
  /** How many tools the turn may call. It may be 0. */
  maxToolCalls?: number;
  /** From the prompt's delivery, waits for an answer included. */
  maxTimeMs?: number;
  /** What this turn may cost, by the agent's own reports. */
  maxCost?: number;
  /** The ISO 4217 code of `maxCost`. The default is `USD`, and nothing is converted. */
  currency?: string;
}

/** The limit that a turn went past. */
export interface ExceededLimit {
  name: "maxToolCalls" | "maxTimeMs" | "maxCost";
  max: number;
  /** What the turn had used when the daemon saw it. */
  used: number;
  /** For `maxCost`. */
  currency?: string;
}
