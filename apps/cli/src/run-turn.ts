import { DaemonAgentConnection, ensureDaemon } from "@holdfast/agent-connection";
import type { Context } from "./context.js";
import { explain } from "./explain.js";
import { describeFailure } from "./failure.js";
import { openSettings } from "./open-options.js";
import { checkTurnEnd, type TurnEnd } from "./outcome.js";
import { promptText } from "./prompt-text.js";
import { rawClient } from "./raw-client.js";
import { jsonLine } from "./text.js";
import { parseDurationMs } from "./values.js";
import { waitFor } from "./waiting.js";

/** Runs one turn in the named session, or else in one that ends with the command. */
export async function runTurn(context: Context, name: string | undefined): Promise<void> {
  const { options, output } = context;
  const { approve, ...settings } = openSettings(options);
  const timeoutMs = parseDurationMs("timeout", options.timeout);
  const message = await promptText(context.args);
  const client = await rawClient(context);
  const ownedSession = name === undefined;
  const lifecycle = ownedSession ? "client_owned" : "resident";
  const { activeSessionId } = (await client.call({ type: "open_session", name, ...settings, lifecycle })).session;
  context.subject ??= activeSessionId;
  const recoverDaemon = (): Promise<string> => ensureDaemon(context.daemonOptions);
  const connection = new DaemonAgentConnection(client, activeSessionId, { ownedSession, recoverDaemon });
  await connection.attach();

  let end: TurnEnd = { stopReason: "cancelled" };
  const show = (event: Record<string, unknown>): void => {
    const change = event.assistantMessageEvent as { type: string; delta: string } | undefined;
    if (event.type === "agent_end") end = { ...end, ...(event.outcome as TurnEnd) };
    if (output.json) output.write(jsonLine(event));
    else if (change?.type === "text_delta") output.write(change.delta);
  };
  const work = async (interrupt: AbortSignal): Promise<void> => {
    if (options["no-wait"]) {
      await connection.prompt(message, { approve });
      return output.result({ type: "admitted", session: name }, `${name}: admitted`);
    }
    interrupt.addEventListener("abort", () => connection.abort().catch(() => {}));
    connection.subscribe((heard) => {
      if (heard.type === "session_event") show(heard.event);
      else if (heard.type === "extension_ui_request") output.note("[permission] Waiting for a client to answer.");
    });
    await connection.promptAndWait(message, { approve });
    checkTurnEnd(end);
  };
  try {
    await waitFor(work, { timeoutMs, next: () => (ownedSession ? undefined : "The turn goes on.") });
  } catch (error) {
    // An owned session's status is gone once it closes.
    throw await explain(describeFailure(error), context);
  } finally {
    if (ownedSession) await context.client?.closeSession({ activeSessionId });
  }
}
