/** The functions that need the JSON parser or `node:crypto`. Most commands call none, so their code loads on first use. */
import type { ConfigContext, Launch, TrustedFile } from "./types.js";

/**
 * Reads a file of MCP servers for a session in `cwd`. The file needs consent, unless the user's own config names it.
 * With `consent`, the user has just named the file, which counts as consent to its present text. With `isRunning` too,
 * they are warned if it has changed.
 */
export async function loadMcpServers(
  context: ConfigContext,
  file: string,
  options: { cwd: string; consent?: boolean; isRunning?: boolean },
): Promise<Pick<Launch, "mcpServers" | "mcpSource">> {
  const { readNamedFile, readTrustedFile } = await import("./mcp.js");
  const { cwd, consent, isRunning = false } = options;
  return consent ? readNamedFile(context, file, cwd, isRunning) : readTrustedFile(context, file, cwd);
}

/** Records consent to an MCP file, or to a project's file and the MCP file that it names. A directory means its project's. */
export async function trustFile(context: ConfigContext, path: string): Promise<TrustedFile[]> {
  return (await import("./trust.js")).trust(context, path);
}

/** Withdraws the consent that {@link trustFile} gave to `path` itself, and returns the file's path. */
export async function revokeTrust(context: ConfigContext, path: string): Promise<string> {
  return (await import("./trust.js")).revoke(context, path);
}
