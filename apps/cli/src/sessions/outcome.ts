import type { TurnResult } from "@holdfast/agent-connection";
import { endingOf } from "@holdfast/transcript";
import { CliError } from "../failure.js";

/** Throws unless the turn ended well. A denied tool that the agent worked around is no failure. */
export function checkTurnEnd(result: Pick<TurnResult, "stopReason" | "endedByDenial">): void {
  const { stopReason } = result;
  const ending = endingOf({ ...result, status: "completed", denials: 0 });
  if (ending === "denied") {
    const next = "To allow its tools, prompt again with --approve all, or --approve ask.";
    throw new CliError("permission_denied", "The agent stopped because a permission was denied.", { next });
  }
  if (ending === "cancelled") throw new CliError("cancelled", "The turn was cancelled.");
  if (ending !== "done") throw new CliError("turn_incomplete", `The agent stopped early: ${stopReason}.`);
}
