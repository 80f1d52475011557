// Prompts with the proof: the daemon names each one's events and phases, also after a reconnect.

import type * as sdk from "@holdfast/agent-connection";
import { PylonError, toPylonError } from "./errors.js";
import { followsLog, type Link, NO_TIMEOUT_MS } from "./link.js";
import { modeOf } from "./mode.js";
import type { PromptRecord } from "./prompt.js";

export type OnLifecycle = (lifecycle: sdk.PromptLifecycle) => void;

export async function sendCorrelated(link: Link, prompt: PromptRecord, onLifecycle: OnLifecycle): Promise<void> {
  prompt.stage = "sent";
  const submitted = submit(link, prompt);
  prompt.sendCancel = () => void submitted.then(() => cancel(link, prompt)).catch(() => {});
  try {
    const { lifecycle, duplicate } = await submitted;
    // Phases are taken from events, which come after the text. Those of an id that was used before are past.
    if (!duplicate || prompt.phase !== undefined) return;
    prompt.hasGap = true;
    onLifecycle(lifecycle);
  } catch (error) {
    if (Object(error).mayHaveBeenDelivered === false) prompt.end("failed", toPylonError(error));
    // After a loss, the next attachment asks where it stands.
    else if (link.client.isConnected) prompt.abandon(toPylonError(error));
  }
}

/** Takes up a prompt that was sent before a reconnect or a gap, by asking and never by sending it. */
export async function resumeCorrelated(link: Link, prompt: PromptRecord, onLifecycle: OnLifecycle): Promise<void> {
  if (modeOf(link.connection).mode !== "correlated") {
    return prompt.abandon(new PylonError("capability_not_proved", "The new attachment has no correlated prompts."));
  }
  prompt.sendCancel = () => void cancel(link, prompt).catch(() => {});
  try {
    const { records } = await link.connection.getPromptLifecycles();
    const lifecycle = records.find(({ correlationId }) => correlationId === prompt.id);
    if (!lifecycle) return prompt.abandon(new PylonError("prompt_unknown", "The daemon has no record of the prompt."));
    // The log's replay brings the phases in their place, after the text.
    if (prompt.hasGap || !followsLog(link)) onLifecycle(lifecycle);
    if (prompt.cancelWanted) prompt.cancel();
  } catch (error) {
    if (link.client.isConnected) prompt.abandon(toPylonError(error));
  }
}

export function advance(prompt: PromptRecord, phase: sdk.PromptPhase): void {
  prompt.phase = phase;
  if (phase === "cancelled") prompt.end("cancelled");
  else if (phase === "completed" || (phase === "failed" && prompt.outcome?.status === "failed")) prompt.conclude();
  else if (phase === "failed")
    prompt.end("failed", new PylonError("failed", "The prompt failed. See the session's status."));
}

/** It goes past the connection, which would send it again after a daemon's update. The caller has the proof. */
async function submit({ client, connection }: Link, { id, text }: PromptRecord): Promise<sdk.SubmitResult> {
  const ids = { activeSessionId: connection.activeSessionId, sessionId: connection.sessionId as string };
  const command = { type: "submit_correlated_prompt", ...ids, correlationId: id, message: text } as const;
  const result = await client.call(command, NO_TIMEOUT_MS);
  if (result?.lifecycle?.correlationId === id) return result;
  throw new PylonError("invalid_daemon_frame", "The daemon's answer is not about this prompt.");
}

async function cancel(link: Link, prompt: PromptRecord): Promise<void> {
  const { connection } = link;
  const correlationId = prompt.id;
  const { status, lifecycle } = { lifecycle: undefined, ...(await connection.cancelPromptLifecycle(correlationId)) };
  if (status !== "too_late" || prompt.isOver || (lifecycle && lifecycle.phase !== "delivered")) return;
  // `abort` names no prompt, so it could hit the next turn.
  if (!followsLog(link)) return connection.abort();
  await connection.call({ type: "cancel_turn", activeSessionId: connection.activeSessionId, correlationId });
}
