import { type LaunchEnv, MCP_SERVERS_VARIABLE, type McpServer } from "@holdfast/protocol";

/** What an agent gets beside the client's environment, if this client starts it. None of it is stored. */
export interface LaunchOptions {
  /** Variables that are laid over the client's own. */
  env?: Record<string, string>;
  /** A session that is opened with some needs them again at each start. */
  mcpServers?: readonly McpServer[];
  /** The config files that are read for an agent with a name. The default, `all`, is the user's and the project's. */
  configFiles?: "all" | "user" | "none";
}

export function overlayOf({ env, mcpServers }: LaunchOptions): LaunchEnv {
  return { ...env, ...(mcpServers && { [MCP_SERVERS_VARIABLE]: JSON.stringify(mcpServers) }) };
}
