import type { HoldfastClient, LogEvent, SessionStatus, TurnOutcome, TurnResult } from "@holdfast/agent-connection";
import { endingOf } from "@holdfast/transcript";
import type { Context } from "../context.js";
import { CliError, EXIT } from "../failure.js";
import { findLatest } from "../find-latest.js";
import { limitText } from "../output/limit-text.js";

const SHOWN_STDERR_LINES = 10;
/** Agents send these about the session, also in a turn that does nothing. */
const STATE_UPDATE = /^(available_commands|session_info|usage)_update$/;

/** Throws unless the turn ended well. A denied tool that the agent worked around is no failure. */
export function checkTurnEnd(result: Pick<TurnResult, "stopReason" | "endedByDenial" | "limit">): void {
  const { stopReason } = result;
  if (result.limit) {
    const verb = stopReason === "cancelled" ? "was cancelled, as it went" : "ended";
    throw new CliError("limit_exceeded", `The turn ${verb} ${limitText(result.limit)}.`);
  }
  const ending = endingOf({ ...result, status: "completed", denials: 0 });
  if (ending === "denied")
    throw new CliError("permission_denied", "The agent stopped because a permission was denied.");
  if (ending === "cancelled") throw new CliError("cancelled", "The turn was cancelled.");
  if (ending !== "done") throw new CliError("turn_incomplete", `The agent stopped early: ${stopReason}.`);
}

/** How the session's last prompt ended. An older daemon's status does not say, so then its log is read. */
export async function lastOutcome(client: HoldfastClient, status: SessionStatus): Promise<TurnOutcome | undefined> {
  if (status.lastTurn !== undefined) return status.lastTurn?.outcome;
  return (await findLatest(client, status, (item) => item.type === "outcome"))?.outcome;
}

/** The failure of an earlier turn, in a session that is neither lost nor blocked now. */
export function pastFailure(code: string): CliError {
  const failure = new CliError(code, "The turn failed.");
  if (failure.exitCode !== EXIT.lostOrBlocked) return failure;
  return new CliError("turn_failed", "The turn failed when its agent did.", {
    next: "The session needs no restart now. Read its log before you send the prompt again.",
  });
}

export function isAgentOutput(event: LogEvent): boolean {
  if (event.type !== "acp_updates") return event.type === "permission_requested";
  return event.updates.some(({ sessionUpdate }) => !STATE_UPDATE.test(sessionUpdate));
}

/** An agent that ends a turn with no output may have given its reason on stderr alone. */
export async function noteSilentTurn({ output }: Context, client: HoldfastClient, session: string): Promise<void> {
  const stderr = (await client.sessionStatus(session).catch(() => undefined))?.stderrTail.trim();
  if (!stderr) return;
  output.note("The agent ended the turn with no output. The end of its stderr:");
  output.quote(stderr.split("\n").slice(-SHOWN_STDERR_LINES).join("\n"));
}
