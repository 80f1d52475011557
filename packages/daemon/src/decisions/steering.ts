/** Messages for the running turn. `steer_sent` commits with a message's one line in the outbox, so none is sent twice. */

import type { ContentBlock, DaemonErrorCode, SteerOutcome } from "@holdfast/protocol";
import type { Incarnation } from "@holdfast/store";
import type { AgentResponse } from "../acp/read-lines.js";
import { describeError, objectOr, quote } from "../acp/read-payloads.js";
import { Refusal } from "../refusal.js";
import { noteActivity } from "./agent-turn.js";
import { type Draft, runningPrompt } from "./draft.js";
import { profileOf } from "./known-agent.js";

type Steer = NonNullable<Incarnation["steers"]>[number];

const METHOD = "_session/steering";
/** Without this, an agent whose turn has just ended begins another, which no response ends. */
const ONLY_IN_A_TURN = { steering: { idleBehavior: "promptRequired" } };
/** The errors of JSON-RPC that say that a request was never acted on. */
const REJECTED_UNREAD: readonly unknown[] = [-32600, -32601, -32602];
const MAX_UNANSWERED = 64;

export function sendSteer(draft: Draft, id: string, text: string): void {
  const { state } = draft.phase;
  if (state === "lost" || state === "blocked" || state === "closed" || state === "external")
    throw new Refusal(`session_${state}`);
  const running = runningPrompt(draft.model);
  if (!running || running.turn?.cancelRequestedAt) throw new Refusal("no_running_turn");
  if (objectOr(profileOf(draft.model)?.offers?.meta.steering).supported !== true)
    throw new Refusal("steering_unsupported");
  const { steers = [] } = draft.incarnation;
  if (steers.length >= MAX_UNANSWERED) throw new Refusal("session_busy");

  const prompt: ContentBlock[] = [{ type: "text", text }];
  const sessionId = draft.model.binding?.agentSessionId;
  const request = draft.request(METHOD, { sessionId, prompt, _meta: ONLY_IN_A_TURN });
  draft.setIncarnation({ steers: [...steers, { id, request }] });
  draft.log({ type: "steer_sent", steerId: id, prompt }, running);
}

/** Takes the response if it is to a steering message, and says whether it was. */
export function takeSteerResponse(draft: Draft, response: AgentResponse): boolean {
  const { steers = [], outbox } = draft.incarnation;
  const id = response.id ?? outbox;
  const answered = steers.find(({ request }) => request === id);
  if (answered) end(draft, answered, outcomeOf(response));
  else if (id === runningPrompt(draft.model)?.turn?.request) {
    // No answer comes after a whole later turn. An older release may have passed over it.
    for (const steer of steers)
      if (steer.request < Number(id)) end(draft, steer, unanswered("The agent never answered."));
  }
  return answered !== undefined;
}

/** Ends the messages that an agent which is going away will never answer. */
export function abandonSteers(draft: Draft): void {
  for (const steer of draft.model.incarnation?.steers ?? [])
    end(draft, steer, unanswered("The agent ended before it answered."));
}

function outcomeOf(response: AgentResponse): SteerOutcome {
  if ("error" in response) {
    const wasRead = !REJECTED_UNREAD.includes(objectOr(response.error).code);
    return failed("steering_failed", describeError(METHOD, response.error), wasRead);
  }
  switch (objectOr(response.result).outcome) {
    case "injected":
      return { status: "injected" };
    case "startedNewTurn":
      return { status: "new_turn" };
    case "promptRequired":
      return failed("steering_too_late", "The turn ended first.", false);
    default:
      return unanswered(`The agent answered ${METHOD} with ${quote(response.result)}`);
  }
}

function unanswered(detail: string): SteerOutcome {
  return failed("steering_failed", detail, true);
}

function failed(code: DaemonErrorCode, detail: string, mayHaveBeenDelivered: boolean): SteerOutcome {
  return { status: "failed", failure: { code, detail }, mayHaveBeenDelivered };
}

function end(draft: Draft, { id, request }: Steer, outcome: SteerOutcome): void {
  draft.setIncarnation({ steers: draft.incarnation.steers?.filter((each) => each.request !== request) });
  const running = runningPrompt(draft.model);
  const isOwnTurn = running?.turn && running.turn.request < request;
  if (outcome.status === "new_turn") noteActivity(draft);
  draft.log({ type: "steer_ended", steerId: id, outcome }, isOwnTurn ? running : undefined);
}
