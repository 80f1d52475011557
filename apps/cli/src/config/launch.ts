import type { SessionStatus } from "@holdfast/agent-connection";
import type { Context } from "../context.js";

/** What an existing session's agent needs to start, and no store holds: its variables and MCP servers. */
export async function launchOptions(_context: Context, _status: SessionStatus): Promise<Record<never, never>> {
  return {};
}
