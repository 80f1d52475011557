/** What an existing session's agent needs to start, and no store holds: its variables and MCP servers. */
import type { LaunchOptions, SessionStatus } from "@holdfast/agent-connection";
import { realDirectory, storedLaunch } from "@holdfast/config";
import type { Context } from "../context.js";
import { usageError } from "../failure.js";

/** The CLI reads the config itself, so that its errors can name files. The SDK must not read it a second time. */
export const CONFIG_RESOLVED = { configFiles: "none" } as const;

/** A running agent has them already, so a fault counts only where a prompt would start one. */
export async function launchOptions(
  context: Context,
  session: Parameters<typeof storedLaunch>[1],
): Promise<LaunchOptions> {
  return { ...(await storedLaunch(context.config, session)), ...CONFIG_RESOLVED };
}

/** For a start that is certain. */
export function startOptions(
  context: Context,
  { agent, cwd, mcp }: Pick<SessionStatus, "agent" | "cwd" | "mcp">,
): Promise<LaunchOptions> {
  return launchOptions(context, { agent, cwd, mcp });
}

/** An additional directory as the agent sees it. Only the daemon can check one on another machine. */
export function addedDirectory(context: Context, path: string): string {
  const absolute = context.directory(path);
  return context.options.host === undefined ? realDirectory(absolute) : absolute;
}

export function rejectAgentOptions({ options }: Context): void {
  const option = (["model", "mode", "mcp-config", "resume", "add-dir", "system-prompt"] as const).find(
    (name) => options[name] !== undefined,
  );
  if (!option) return;
  throw usageError(
    `The shell agent takes no --${option}.`,
    "Name another with --agent. List them with: holdfast agents",
  );
}
