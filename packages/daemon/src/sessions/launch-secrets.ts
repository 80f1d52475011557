/** A client's environment and the MCP servers inside it. They reach the agent from memory, and are stored nowhere. */
import { type LaunchEnv, MCP_SERVERS_VARIABLE } from "@holdfast/protocol";
import type { SessionRecord } from "@holdfast/store";
import { MARK_VARIABLE, markOf } from "./session-processes.js";

/** Stands for the servers in the stored line, as the last of its parameters. */
export const MCP_PLACEHOLDER = "$mcpServers";
const PLACEHOLDER_END = `"${MCP_PLACEHOLDER}"}}`;

/** The servers' JSON on one line, if `env` has them. */
export function mcpServersIn(env: LaunchEnv | undefined): string | undefined {
  try {
    const servers: unknown = JSON.parse(env?.[MCP_SERVERS_VARIABLE] ?? "");
    return Array.isArray(servers) ? JSON.stringify(servers) : undefined;
  } catch {
    return undefined;
  }
}

export function isEnoughToStart({ agent, mcp }: SessionRecord, env: LaunchEnv | undefined): boolean {
  return (
    env !== undefined &&
    (agent?.needs ?? []).every((name) => Object.hasOwn(env, name)) &&
    (!mcp || mcpServersIn(env) !== undefined)
  );
}

export function agentEnvironment({ id, agent }: SessionRecord, env: LaunchEnv, homeId: string): LaunchEnv {
  const passed = Object.entries(env).filter(([name]) => name !== MCP_SERVERS_VARIABLE && !agent?.unset?.includes(name));
  return { ...Object.fromEntries(passed), [MARK_VARIABLE]: markOf(homeId, id) };
}

/** A stored line as it is sent, or nothing if it needs servers that are not at hand. */
export function withSecrets(line: string, mcpServers: string | undefined): string | undefined {
  if (!line.endsWith(`"mcpServers":${PLACEHOLDER_END}`) || !line.includes('"method":"session/')) return line;
  return mcpServers && `${line.slice(0, -PLACEHOLDER_END.length)}${mcpServers}}}`;
}
