/** What is added to a session's episode. It opens with the session's record, and `binding.close` alone ends it. */
import type { Checkpoint, Episode, Handover, ProviderEvent, SessionUpdate, TurnOutcome } from "@holdfast/protocol";
import type { SessionRecord } from "@holdfast/store";
import { quote } from "../acp/read-payloads.js";
import { Refusal } from "../refusal.js";
import type { Draft } from "./draft.js";
import { excerptOf, notePrompt } from "./titles.js";

type ExternalTurn = NonNullable<ProviderEvent["turn"]>;

export function episodeOf({ phase, createdAt, episode = {} }: SessionRecord): Episode {
  const { closedAt = null, checkpoints = 0, handovers = 0 } = episode;
  return { state: phase.state === "closed" ? "closed" : "open", openedAt: createdAt, closedAt, checkpoints, handovers };
}

function count(draft: Draft, what: "checkpoints" | "handovers"): void {
  const { episode } = draft.model.record;
  draft.setRecord({ episode: { ...episode, [what]: (episode?.[what] ?? 0) + 1 } });
}

export function addCheckpoint(draft: Draft, checkpoint: Checkpoint): void {
  // A provider's hooks can arrive after the one for its end.
  if (draft.phase.state === "closed" && !draft.model.record.external) throw new Refusal("session_closed");
  count(draft, "checkpoints");
  draft.log({ type: "checkpoint", ...checkpoint });
}

/** It is the way on from a session in any state, so none refuses it. */
export function addHandover(draft: Draft, handover: Handover): void {
  count(draft, "handovers");
  draft.log({ type: "handover", ...handover });
}

/** Logs a turn that ran elsewhere as the events that it would have had here. */
export function addExternalTurn(draft: Draft, { prompt, answer, files = [], outcome }: ExternalTurn): void {
  const updates: SessionUpdate[] = files.map((path) => ({
    sessionUpdate: "tool_call",
    toolCallId: draft.world.mintId(),
    title: `Edit ${path}`,
    kind: "edit",
    status: "completed",
    locations: [{ path }],
  }));
  if (answer) updates.push({ sessionUpdate: "agent_message_chunk", content: { type: "text", text: answer } });
  draft.setRecord({ lastOutputAt: draft.world.now });
  notePrompt(draft, prompt && excerptOf(prompt));
  draft.log({ type: "turn_started", prompt: prompt ? [{ type: "text", text: prompt }] : [] });
  draft.logUpdates(updates.map((update) => JSON.stringify(update)));
  draft.log({ type: "turn_ended", outcome: turnOutcomeOf(outcome) });
}

function turnOutcomeOf(outcome: ExternalTurn["outcome"]): TurnOutcome {
  if (outcome?.status === "failed") {
    const failure = { code: "agent_error", detail: quote(outcome.detail || "The agent gave no cause.") };
    return { status: "failed", failure, mayHaveBeenDelivered: true };
  }
  return { status: "completed", stopReason: outcome ? "cancelled" : "end_turn", denials: 0, endedByDenial: false };
}
