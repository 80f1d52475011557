/** A session's file of MCP servers. The session stores its path, and it is read again for each start. */
import { resolve } from "node:path";
import { hasChangedSinceConsent, recordConsent, requireConsent } from "./consent.js";
import { loadConfig } from "./load.js";
import { readMcpFile, readMcpServers } from "./mcp-file.js";
import type { ConfigContext, Launch } from "./types.js";

export async function readNamedFile(
  context: ConfigContext,
  file: string,
  cwd: string,
  isRunning: boolean,
): Promise<Launch> {
  const { home, env } = context;
  const root = await readMcpFile(resolve(file), env);
  const mcpServers = readMcpServers(root, cwd);
  if (mcpServers.length === 0) context.onWarning?.(`${file} has no MCP server that is switched on.`);
  if (isRunning && hasChangedSinceConsent(home, root.source)) {
    context.onWarning?.(
      `${file} has changed, but the agent keeps its servers as they were until the session is parked.`,
    );
  }
  recordConsent(home, root.source);
  return { mcpServers, mcpSource: root.source.path };
}

export async function readTrustedFile(context: ConfigContext, path: string, cwd: string): Promise<Launch> {
  const root = await readMcpFile(path, context.env);
  if ((await loadConfig(context)).defaults.mcpConfig !== path) requireConsent(context.home, root.source);
  return { mcpServers: readMcpServers(root, cwd), mcpSource: path };
}
