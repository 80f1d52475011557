/** A client's environment and the MCP servers inside it. They reach the agent from memory, and are stored nowhere. */
import { type LaunchEnv, MCP_SERVERS_VARIABLE, UMASK_VARIABLE } from "@holdfast/protocol";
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

export function agentEnvironment({ id, cwd, agent }: SessionRecord, env: LaunchEnv, homeId: string): LaunchEnv {
  const withheld = [MCP_SERVERS_VARIABLE, UMASK_VARIABLE, ...(agent?.unset ?? [])];
  // Many programs believe `PWD` sooner than their real directory.
  const passed = Object.entries({ ...env, PWD: cwd }).filter(([name]) => !withheld.includes(name));
  return { ...Object.fromEntries(passed), [MARK_VARIABLE]: markOf(homeId, id) };
}

/** The client's umask, if it sent one. */
export function umaskIn(env: LaunchEnv): number | undefined {
  const octal = env[UMASK_VARIABLE] ?? "";
  return /^0?[0-7]{1,3}$/.test(octal) ? Number.parseInt(octal, 8) : undefined;
}

/** A stored line as it is sent, or nothing if it needs servers that are not at hand. */
export function withSecrets(line: string, mcpServers: string | undefined): string | undefined {
  if (!line.endsWith(`"mcpServers":${PLACEHOLDER_END}`) || !line.includes('"method":"session/')) return line;
  return mcpServers && `${line.slice(0, -PLACEHOLDER_END.length)}${mcpServers}}}`;
}
