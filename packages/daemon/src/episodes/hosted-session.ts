/** An agent under Holdfast runs its user's hooks too. Their events are not an external session's. */
import type { ProviderEvent } from "@holdfast/protocol";
import type { Host } from "../commands/handler.js";
import { knownAgentOf } from "../decisions/known-agent.js";
import type { Session } from "../sessions/session.js";
import { markOf } from "../sessions/session-processes.js";

/** The running session whose agent fired the event. */
export function findHostedSession(
  { registry, home }: Host,
  { origin, sessionMark }: ProviderEvent,
): Session | undefined {
  return registry.active().find(({ model }) => {
    if (!model.incarnation) return false;
    if (model.binding?.agentSessionId === origin.sessionId) return true;
    if (!model.record.agent || sessionMark !== markOf(home.id, model.record.id)) return false;
    // An agent fires its first hook before it tells its session's id, and may use other ids later. But another
    // provider's CLI that it runs as a tool is a session of its own.
    return model.incarnation.step.name !== "serving" || knownAgentOf(model)?.name === origin.provider;
  });
}

/** Whether the event comes from an agent that this home ran, though its session may be parked, closed or removed. */
export function wasHosted({ registry, home }: Host, { origin, sessionMark }: ProviderEvent): boolean {
  if (sessionMark?.endsWith(markOf(home.id, ""))) return true;
  return registry.outlines().some(({ binding }) => binding?.agentSessionId === origin.sessionId);
}
