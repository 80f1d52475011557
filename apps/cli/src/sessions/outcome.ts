import type { TurnResult } from "@holdfast/agent-connection";
import { CliError } from "../failure.js";

/** Throws unless the turn ended well. A denied tool that the agent worked around is no failure. */
export function checkTurnEnd({ stopReason, endedByDenial }: TurnResult): void {
  if (endedByDenial) {
    const next = "To allow its tools, prompt again with --approve all, or --approve ask.";
    throw new CliError("permission_denied", "The agent stopped because a permission was denied.", { next });
  }
  if (stopReason === "cancelled") throw new CliError("cancelled", "The turn was cancelled.");
  if (stopReason !== "end_turn") throw new CliError("turn_incomplete", `The agent stopped early: ${stopReason}.`);
}
