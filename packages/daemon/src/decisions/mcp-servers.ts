/** What becomes of a session's MCP servers. ACP has no answer for each server, so this rests on what is known of the agent. */
import type { McpSummary } from "@holdfast/protocol";
import type { StoredSession } from "@holdfast/store";
import { objectOr } from "../acp/read-payloads.js";
import { type Draft, runningPrompt } from "./draft.js";
import { knownAgentOf, profileOf } from "./known-agent.js";

function droppedServers(session: StoredSession): McpSummary["dropped"] {
  const { mcp } = session.record;
  const reason = mcp && knownAgentOf(session)?.dropsStdioServers;
  if (!reason) return undefined;
  const servers = mcp.transports?.length ? (mcp.stdio ?? []) : mcp.servers;
  return servers.length > 0 ? { servers, reason } : undefined;
}

export function mcpStatus(session: StoredSession): McpSummary | undefined {
  const { mcp } = session.record;
  if (!mcp) return undefined;
  const capabilities = profileOf(session)?.offers?.capabilities;
  const unsupportedTransports =
    capabilities && ["http", "sse"].filter((each) => objectOr(capabilities.mcpCapabilities)[each] !== true);
  return { ...mcp, dropped: droppedServers(session), unsupportedTransports };
}

/** Warns once for each agent process, inside a turn, where whoever prompted it is looking. */
export function warnOfDroppedServers(draft: Draft): void {
  const { incarnation, record } = draft.model;
  const prompt = record.mcp && incarnation && !incarnation.hasWarnedOfMcp && runningPrompt(draft.model);
  const dropped = prompt && droppedServers(draft.model);
  if (!dropped) return;
  draft.setIncarnation({ hasWarnedOfMcp: true });
  const title = `MCP servers left out (${dropped.servers.join(", ")})`;
  const notice = { sessionUpdate: "notice", severity: "warning", title, description: dropped.reason };
  draft.logUpdates([JSON.stringify(notice)], prompt);
}
