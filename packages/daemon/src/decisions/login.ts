/**
 * When an agent is sent `authenticate`: only after it has answered that it needs a login, because some agents delete
 * the login that they have, and at most once in an incarnation.
 */
import type { AgentProfile } from "@holdfast/store";
import type { AgentResponse } from "../acp/read-lines.js";
import { needsLogin } from "../acp/read-payloads.js";
import type { Draft } from "./draft.js";
import { knownAgentOf } from "./known-agent.js";

/** Answers a demand for a login, if `response` is one and there is a method for it. Gives whether it did. */
export function tryLogin(draft: Draft, profile: AgentProfile, response: AgentResponse): boolean {
  if (!("error" in response) || !needsLogin(response.error) || draft.incarnation.login) return false;
  const methodId = draft.model.record.agent?.authMethod ?? keyMethodOf(draft, profile);
  if (methodId === undefined) return false;
  // The agent refused the guarded request, so that has a certain result.
  draft.set({ guard: draft.model.guard?.before ?? null });
  draft.setIncarnation({ login: "sent" });
  draft.setStep({ name: "initializing", request: draft.request("authenticate", { methodId }), profile });
  return true;
}

function keyMethodOf(draft: Draft, profile: AgentProfile): string | undefined {
  const known = knownAgentOf(draft.model, profile);
  const method = known && draft.incarnation.keyMethods?.[known.name];
  return profile.authMethods.find(({ id }) => id === method)?.id;
}

/** Records whether every turn so far has asked for a login. After any other, the agent may have work running. */
export function followLogin(draft: Draft, response: AgentResponse): void {
  const isNeeded = "error" in response && needsLogin(response.error);
  if (draft.incarnation.login !== "worked") draft.setIncarnation({ login: isNeeded ? "needed" : "worked" });
}
