/** A daemon takes a prompt before the agent has started, so only the log shows whether a handover got through. */
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import type * as sdk from "@holdfast/agent-connection";
import { PylonError } from "../session/errors.js";
import type { Daemon } from "./daemon.js";

const POLL_MS = 100;
/** Some agents find that they have no login only once they have the prompt. One that is silent for longer is at work. */
const SILENCE_MS = 15_000;
const WORK = /^(agent_(message|thought)_chunk|tool_call|plan)$/;
const SHOWN_LINES = 10;

/** Waits until a new session's agent is at work on its first prompt. It gives the failure if the agent never began. */
export async function failureToBegin(daemon: Daemon, session: string): Promise<PylonError | undefined> {
  let after: sdk.EventCursor | undefined;
  for (let deadline = Number.POSITIVE_INFINITY; Date.now() < deadline; await sleep(POLL_MS)) {
    const page: sdk.ResultOf<"read_log"> = await daemon.call({ type: "read_log", activeSessionId: session, after });
    after = page.cursor;
    for (const { event } of page.records) {
      if (event.type === "turn_started") deadline = Date.now() + SILENCE_MS;
      if (event.type === "permission_requested") return undefined;
      if (event.type === "acp_updates" && event.updates.some((each) => WORK.test(each.sessionUpdate))) return undefined;
      if (event.type !== "turn_ended") continue;
      const { outcome } = event;
      if (outcome.status !== "failed") return undefined;
      if (outcome.mayHaveBeenDelivered && outcome.failure.code !== "authentication_required") return undefined;
      return explain(outcome.failure, await daemon.call({ type: "get_session_status", session }));
    }
  }
  return undefined;
}

function explain({ code, detail }: sdk.Failure, { agent, stderrTail }: sdk.SessionStatus): PylonError {
  if (code === "authentication_required") {
    const how = agent?.name ? `from a terminal with: holdfast login ${agent.name}` : "with the agent's own command.";
    return new PylonError(code, `The agent needs a login, so nothing was handed over.\nLog in ${how}\nThen try again.`);
  }
  const said = lastLines(stderrTail);
  const lines = ["The agent did not start, so nothing was handed over.", detail, !detail.includes(said) && said];
  return new PylonError(code, lines.filter(Boolean).join("\n"));
}

/** The end of a program's output, as plain text. */
export function lastLines(output: string): string {
  return stripVTControlCharacters(output).trim().split("\n").slice(-SHOWN_LINES).join("\n");
}
