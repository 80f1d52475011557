/**
 * Ending an agent. One that is asked to end first gets a cancel and `session/close`, so that it can stop its own tools.
 * Then its process group is signalled. A close or a shutdown also ends the descendants that are left.
 */
import { type Failure, isRecord } from "@holdfast/protocol";
import type { ProcessRecord } from "@holdfast/store";
import type { AgentMessage } from "../acp/read-lines.js";
import { objectOr } from "../acp/read-payloads.js";
import { agentTurnOf } from "./agent-turn.js";
import { type Draft, runningPrompt } from "./draft.js";
import { cancelPermissions } from "./permissions.js";
import { failAllPrompts } from "./prompts.js";

/** How long an agent has to answer the cancel and `session/close`, before it is signalled. */
export const WIND_DOWN_MS: number = 2000;

/** Records the intent to stop, which the signal follows, and fails whatever waited on this agent. */
export function stopAgent(draft: Draft, failure: Failure): void {
  if (draft.model.incarnation && draft.incarnation.step.name !== "exited") draft.setStep({ name: "stopping" });
  failAllPrompts(draft, failure);
}

/** As {@link stopAgent}, for an agent that has done nothing wrong and so is told first. */
export function stopAgentGracefully(draft: Draft, failure: Failure): void {
  if (draft.model.incarnation?.step.name === "serving") beginWindDown(draft);
  stopAgent(draft, failure);
}

function beginWindDown(draft: Draft): void {
  const { binding, permissions } = draft.model;
  const params = { sessionId: binding?.agentSessionId };
  const after = draft.incarnation.outbox;
  const awaited: number[] = [];
  const turn = runningPrompt(draft.model)?.turn;
  if (turn || agentTurnOf(draft.model) || permissions.length > 0) draft.send({ method: "session/cancel", params });
  cancelPermissions(draft);
  // An agent that has ignored an earlier cancel for that long has had its time.
  const cancelledForMs = Date.parse(draft.world.now) - Date.parse(turn?.cancelRequestedAt ?? draft.world.now);
  if (turn && cancelledForMs < WIND_DOWN_MS) awaited.push(turn.request);
  if (isRecord(objectOr(binding?.profile.offers?.capabilities.sessionCapabilities).close))
    awaited.push(draft.request("session/close", params));
  if (draft.incarnation.outbox > after) draft.setIncarnation({ windDown: { after, awaited } });
}

/** Any answer will do, an error too: it shows that the agent has done what it can. */
export function takeWindDownAnswers(draft: Draft, messages: readonly AgentMessage[]): void {
  const { windDown } = draft.incarnation;
  if (!windDown) return;
  const awaited = windDown.awaited.filter((id) => !messages.some((each) => each.type === "response" && each.id === id));
  if (awaited.length < windDown.awaited.length) draft.setIncarnation({ windDown: { ...windDown, awaited } });
}

export function close(draft: Draft, reason: "killed" | "completed"): void {
  if (draft.phase.state === "closed") return;
  stopAgentGracefully(draft, { code: "session_closed", detail: "The session was closed." });
  endLeftovers(draft);
  draft.setRecord({ episode: { ...draft.model.record.episode, closedAt: draft.world.now } });
  draft.enter({ state: "closed", reason });
}

/** Records the intent to end the descendants of the session's agents, and of its set-up command, if it ever had either. */
export function endLeftovers(draft: Draft): void {
  const { record, incarnation } = draft.model;
  const hasRunAnything = incarnation || record.lastOutputAt !== null || record.worktree?.setup;
  if (record.phase.state === "external" || !hasRunAnything) return;
  const { homeId } = draft.world;
  const earlier = record.leftovers?.homeId === homeId ? record.leftovers : undefined;
  if (earlier && (!incarnation || earlier.incarnation === incarnation.id)) return;
  const proved = earlier?.proved ?? [];
  draft.setRecord({ leftovers: { homeId, incarnation: incarnation?.id ?? null, isListed: !incarnation, proved } });
}

/** `incarnation` tells the intent that this is about from a later one. */
export function leftoversListed(draft: Draft, incarnation: string | null, found: readonly ProcessRecord[]): void {
  const { leftovers } = draft.model.record;
  if (leftovers?.incarnation !== incarnation) return;
  draft.setRecord({ leftovers: { ...leftovers, isListed: true, proved: [...leftovers.proved, ...found] } });
}

export function leftoversGone(draft: Draft, incarnation: string | null): void {
  if (draft.model.record.leftovers?.incarnation === incarnation) draft.setRecord({ leftovers: undefined });
}
