import { createHash } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import type { SteeringCommands, SteerOutcome, SteerResult } from "@holdfast/protocol";
import { type Model, runningPrompt } from "../decisions/draft.js";
import { Refusal } from "../refusal.js";
import { readEvent, type Session } from "../sessions/session.js";
import { type Call, type Handlers, mutation } from "./handler.js";

/** How long after the turn's end the caller waits for the agent's answer. The log still gets a later one. */
const LATE_ANSWER_MS = 15_000;

interface Receipt {
  /** The place in the log just before the message. */
  sequence: number;
  duplicate: boolean;
}

function admitSteer({ host, clientId, command }: Call<"steer_turn">): Receipt {
  const { steerId, message } = command;
  const { journal } = host.store;
  const session = host.registry.getFor(clientId, command.activeSessionId);
  // The id holds for every client, so it is journaled under the session too.
  const scope = `steer:${session.id}`;
  const fingerprint = createHash("sha256").update(JSON.stringify(message)).digest("base64");
  const first = journal.find(scope, steerId);
  if (first) {
    if (first.fingerprint !== fingerprint) throw new Refusal("correlation_id_conflict");
    return { sequence: first.result as number, duplicate: true };
  }
  if (session.model.record.conversation.id !== command.sessionId) throw new Refusal("session_replaced");
  if (session.driver?.isUnreachable) throw new Refusal("session_unreachable");
  const { sequence } = session.head;
  session.apply({ type: "steer", id: steerId, text: message });
  journal.add(scope, steerId, { fingerprint, sessionId: session.id, result: sequence });
  return { sequence, duplicate: false };
}

async function awaitOutcome({ host, client, command }: Call<"steer_turn">, receipt: Receipt): Promise<SteerResult> {
  const { steerId } = command;
  const session = host.registry.find(command.activeSessionId);
  const hasEnded = ({ incarnation }: Model): boolean => !incarnation?.steers?.some(({ id }) => id === steerId);
  await session?.until((model) => hasEnded(model) || !runningPrompt(model), client.closed);
  await Promise.race([session?.until(hasEnded, client.closed), delay(LATE_ANSWER_MS, undefined, { ref: false })]);
  const outcome = session && loggedOutcome(session, steerId, receipt.sequence);
  if (!outcome) throw new Refusal("command_result_uncertain", { mayHaveBeenDelivered: true });
  if (outcome.status === "failed") throw Refusal.of(outcome.failure, outcome.mayHaveBeenDelivered);
  return { status: outcome.status, duplicate: receipt.duplicate };
}

function loggedOutcome(session: Session, steerId: string, after: number): SteerOutcome | undefined {
  const { log } = session.services.store;
  for (let sequence = after; ; ) {
    const row = log.nextOfType(session.id, sequence, "steer_ended");
    if (!row) return undefined;
    const event = readEvent(row);
    if (event.type === "steer_ended" && event.steerId === steerId) return event.outcome;
    sequence = row.sequence;
  }
}

export const steeringHandlers: Handlers<keyof SteeringCommands> = {
  steer_turn: mutation<"steer_turn", Receipt>(admitSteer, awaitOutcome),
};
