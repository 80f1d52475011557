/** A session's file of MCP servers. The session stores its path, and it is read again for each start. */
import { resolve } from "node:path";
import type { OpenOptions } from "@holdfast/agent-connection";
import type { Context } from "../context.js";
import { hasChangedSinceConsent, recordConsent, requireConsent } from "./consent.js";
import { readJsonFile } from "./json-value.js";
import { loadUserConfig } from "./load.js";
import { readMcpServers } from "./mcp-file.js";

type McpOptions = Pick<OpenOptions, "mcpServers" | "mcpSource">;

/** To name a file on the command line is to consent to it as it is now. */
export function serversFromOption({ home, output }: Context, file: string, cwd: string, isRunning = false): McpOptions {
  const root = readJsonFile(resolve(file));
  const mcpServers = readMcpServers(root, cwd);
  if (isRunning && hasChangedSinceConsent(home, root.source)) {
    output.note(`${file} has changed, but the agent keeps its servers as they were until the session is parked.`);
  }
  recordConsent(home, root.source);
  return { mcpServers, mcpSource: root.source.path };
}

/** The file that a session or a config names. It needs consent, unless the user's own config names it. */
export async function serversFromRecord(context: Context, path: string, cwd: string): Promise<McpOptions> {
  const root = readJsonFile(path);
  if ((await loadUserConfig(context)).defaults.mcpConfig !== path) requireConsent(context.home, root.source);
  return { mcpServers: readMcpServers(root, cwd), mcpSource: path };
}
