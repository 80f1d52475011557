import {
  ACP_UPDATES,
  type CancelResult,
  CORRELATED_PROMPT_LIFECYCLE,
  type CorrelatedPromptCommands,
  type SessionRoute,
  type SubmitResult,
} from "@holdfast/protocol";
import type { PromptRecord } from "@holdfast/store";
import { lifecycleOf } from "../decisions/prompts.js";
import { Refusal } from "../refusal.js";
import type { Client } from "../server/client.js";
import type { Session } from "../sessions/session.js";
import { lifecyclesOf } from "../views/lifecycles.js";
import { type Call, type Handlers, type Host, mutation } from "./handler.js";
import { promptMutation } from "./prompt-mutation.js";
import { submit, takePrompt } from "./prompts.js";

function negotiated(client: Client, session: Session, capability: string): boolean {
  return client.feedOf(session.id)?.subscription.capabilities.has(capability) ?? false;
}

function provedSession({
  host,
  client,
  clientId,
  command,
}: {
  host: Host;
  client: Client;
  clientId: string;
  command: SessionRoute;
}): Session {
  const session = host.registry.getFor(clientId, command.activeSessionId);
  if (negotiated(client, session, CORRELATED_PROMPT_LIFECYCLE)) return session;
  throw new Refusal(session.model.record.phase.state === "closed" ? "session_closed" : "capability_not_negotiated");
}

function expectConversation(session: Session, sessionId: string): void {
  if (session.model.record.conversation.id !== sessionId) throw new Refusal("session_replaced");
}

function find(session: Session, correlationId: string): PromptRecord | undefined {
  return session.services.store.sessions.findPrompt(session.id, correlationId);
}

function submitCorrelated(call: Call<"submit_correlated_prompt">, mayRelaunch?: boolean): SubmitResult {
  const { client, command } = call;
  const session = provedSession(call);
  const given = takePrompt(command, command.correlationId);
  const known = find(session, given.id);
  if (known && known.contentHash !== given.contentHash) throw new Refusal("correlation_id_conflict");
  if (!known) {
    expectConversation(session, command.sessionId);
    submit(session, given, client, command.interrupt, mayRelaunch);
  }
  const prompt = known ?? (find(session, given.id) as PromptRecord);
  const cursor = negotiated(client, session, ACP_UPDATES) ? prompt.origin : undefined;
  return { lifecycle: lifecycleOf(prompt), duplicate: known !== undefined, cursor };
}

function cancelCorrelated(call: Call<"cancel_correlated_prompt">): CancelResult {
  const { correlationId, sessionId } = call.command;
  const session = provedSession(call);
  expectConversation(session, sessionId);
  if (session.model.prompts.some(({ id, turn }) => id === correlationId && !turn)) {
    session.apply({ type: "cancel", promptId: correlationId });
  }
  const prompt = find(session, correlationId);
  if (!prompt) return { status: "unknown", ownershipCrossed: "unknown", deliveryCrossed: "unknown" };
  const lifecycle = lifecycleOf(prompt);
  const crossed = { ownershipCrossed: true, deliveryCrossed: lifecycle.deliveryCrossed };
  if (prompt.conversationId !== sessionId) return { status: "expired", ...crossed };
  return { status: prompt.phase === "cancelled" ? "cancelled" : "too_late", ...crossed, lifecycle };
}

export const correlatedPromptHandlers: Handlers<keyof CorrelatedPromptCommands> = {
  submit_correlated_prompt: promptMutation(submitCorrelated, (_call, result) => result),
  cancel_correlated_prompt: mutation(cancelCorrelated, (_call, result) => result),
  get_prompt_lifecycles: {
    answer(call) {
      const session = provedSession(call);
      expectConversation(session, call.command.sessionId);
      return lifecyclesOf(session);
    },
  },
};
