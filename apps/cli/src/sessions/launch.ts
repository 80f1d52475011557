/** What an existing session's agent needs to start, and no store holds: its variables and MCP servers. */
import type { LaunchOptions, SessionStatus } from "@holdfast/agent-connection";
import type { Context } from "../context.js";
import { CliError } from "../failure.js";

type Needs = Pick<SessionStatus, "agent" | "cwd" | "mcp">;

/** An agent that runs has them already, so what is amiss counts only where a prompt would start one. */
export async function launchOptions(
  context: Context,
  status: Needs & Pick<SessionStatus, "state">,
): Promise<LaunchOptions> {
  try {
    return await startOptions(context, status);
  } catch (error) {
    if (status.state === "new" || status.state === "parked" || !(error instanceof CliError)) throw error;
    return {};
  }
}

/** For a start that is certain. Nothing of this machine's goes to another. */
export async function startOptions(context: Context, needs: Needs): Promise<LaunchOptions> {
  if (context.options.host !== undefined) return {};
  return { ...(await storedVariables(context, needs)), ...(await storedServers(context, needs)) };
}

async function storedVariables(context: Context, { agent, cwd }: Needs): Promise<LaunchOptions> {
  if (!agent?.name || !agent.needs?.length) return {};
  const [{ loadConfig }, { variablesOf }] = await Promise.all([
    import("../config/load.js"),
    import("../config/agents.js"),
  ]);
  const definition = (await loadConfig(context, cwd)).agents.get(agent.name);
  // Variables that were meant for one program never pass to another of the same name.
  const otherProgram = definition?.command === agent.command ? undefined : definition?.command;
  const env = definition && !otherProgram ? variablesOf(definition) : {};
  const missing = agent.needs.filter((name) => !Object.hasOwn(env, name) && process.env[name] === undefined);
  if (missing.length === 0) return { env };
  const need = `The session's agent needs ${missing.join(", ")}`;
  if (otherProgram) {
    throw new CliError("environment_required", `${need}, and agents.${agent.name} now runs ${otherProgram}.`, {
      next: `Set that in this terminal, or put ${agent.command} back in the config.`,
    });
  }
  const message = `${need}, which agents.${agent.name}.env no longer sets.`;
  const next = `Put that back in the config, or take the definition as it is now with --agent ${agent.name}.`;
  throw new CliError("environment_required", message, { next });
}

async function storedServers(context: Context, { mcp, cwd }: Needs): Promise<LaunchOptions> {
  // Servers with no source came from an editor or an app, and only that can give them again.
  if (!mcp?.source) return {};
  const { serversFromRecord } = await import("../config/mcp.js");
  const { mcpServers = [] } = await serversFromRecord(context, mcp.source, cwd).catch((error: unknown) => {
    const detail = "The session's MCP servers are read from that file at each start. --mcp-config names another.";
    throw error instanceof CliError ? error.with({ detail }) : error;
  });
  const gone = mcp.servers.filter((name) => !mcpServers.some((server) => server.name === name));
  if (gone.length > 0) context.output.note(`Not in ${mcp.source}, so left out of the next start: ${gone.join(", ")}`);
  return { mcpServers };
}
