/** Finds what an existing session's agent needs to start, if the session was opened by an agent's name. */
import { DaemonCommandError } from "@holdfast/daemon-client";
import { AGENT_SETTINGS, SESSION_CONTROL, type SessionStatus } from "@holdfast/protocol";
import type { Channel } from "./channel.js";
import type { LaunchOptions } from "./launch-options.js";
import type { DaemonTarget } from "./target.js";

/** `options`, completed for the session with this name or id. */
export async function launchOf(channel: Channel, session: string, options: LaunchOptions): Promise<LaunchOptions> {
  await channel.connect();
  if (!readsConfig(channel.target, options) || !channel.client.supportsServerCapability(AGENT_SETTINGS)) return options;
  const status = await findStatus(channel, session);
  return status ? completeLaunch(channel.target, status, options) : options;
}

export async function completeLaunch(
  target: DaemonTarget,
  status: SessionStatus,
  options: LaunchOptions,
): Promise<LaunchOptions> {
  const { agent, mcp } = status;
  if (!agent?.name || !readsConfig(target, options)) return options;
  const lacksVariables = agent.needs?.some((name) => options.env?.[name] === undefined);
  const lacksServers = mcp?.source && !options.mcpServers;
  if (!lacksVariables && !lacksServers) return options;
  return (await import("./named-agent.js")).resolveStored(target, status, options);
}

/** The status of the session with this name or id, if there is one. */
export function findStatus(channel: Channel, session: string): Promise<SessionStatus | undefined> {
  return channel.call({ type: "get_session_status", session }, SESSION_CONTROL).catch((error: unknown) => {
    if (error instanceof DaemonCommandError && error.code === "unknown_session") return undefined;
    throw error;
  });
}

function readsConfig({ bridge }: DaemonTarget, { configFiles }: LaunchOptions): boolean {
  return !bridge && configFiles !== "none";
}
