import type * as sdk from "@holdfast/agent-connection";
import type { ConsoleOptions } from "./start.js";

/** The environment that starts a session's agent. The wire takes the umask and MCP servers as variables. */
export async function launchEnvOf(
  { launchOptions }: ConsoleOptions,
  status: sdk.SessionStatus | undefined,
): Promise<Record<string, string>> {
  return withLaunch((status && (await launchOptions?.(status))) ?? {});
}

export function withLaunch({ env, mcpServers }: sdk.LaunchOptions): Record<string, string> {
  const servers = mcpServers?.length ? { HOLDFAST_MCP_SERVERS: JSON.stringify(mcpServers) } : undefined;
  return {
    ...(process.env as Record<string, string>),
    HOLDFAST_UMASK: process.umask().toString(8),
    ...env,
    ...servers,
  };
}
