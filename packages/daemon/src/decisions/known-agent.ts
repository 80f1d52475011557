import { type Agent, identifyAgent } from "@holdfast/agents";
import type { AgentProfile, StoredSession } from "@holdfast/store";

/** What the session's agent said at `initialize`: the one that is starting, or else the last that was bound. */
export function profileOf({ incarnation, binding }: StoredSession): AgentProfile | undefined {
  return (incarnation && "profile" in incarnation.step && incarnation.step.profile) || binding?.profile;
}

/** What is particular to the session's agent, if Holdfast knows it. */
export function knownAgentOf(session: StoredSession, profile = profileOf(session)): Agent | undefined {
  return identifyAgent(session.record.agent?.command, profile?.info?.name);
}
