/** What an existing session's agent needs to start, and no store holds: its variables and MCP servers. */
import { SHELL_AGENT } from "@holdfast/agents";
import type { SessionStatus } from "@holdfast/protocol";
import { isAgentName, variablesOf } from "./definitions.js";
import { ConfigError, withHints } from "./error.js";
import { loadMcpServers } from "./lazy.js";
import { loadConfig } from "./load.js";
import { resolveAgent } from "./resolve-agent.js";
import type { ConfigContext, Launch } from "./types.js";

type StoredSession = Pick<SessionStatus, "agent" | "cwd" | "mcp"> & Partial<Pick<SessionStatus, "state">>;
type Secrets = Pick<Launch, "env" | "mcpServers">;

/**
 * Reads a session's variables and MCP servers again from their files. If its `state` is one in which no prompt starts
 * an agent, a fault in those files is ignored. Leave the state out for a start that is certain.
 */
export async function storedLaunch(context: ConfigContext, session: StoredSession): Promise<Secrets> {
  if (context.remote) return {};
  try {
    return { ...(await storedVariables(context, session)), ...(await storedServers(context, session)) };
  } catch (error) {
    const { state = "new" } = session;
    if (state === "new" || state === "parked" || !(error instanceof ConfigError)) throw error;
    return {};
  }
}

/** What to open an existing session with. An `agent` or an `mcpFile` that the user names now replaces the stored one. */
export async function launchForExisting(
  context: ConfigContext,
  status: StoredSession & Pick<SessionStatus, "agentPid">,
  { agent: text, mcpFile }: { agent?: string; mcpFile?: string } = {},
): Promise<Launch> {
  const { cwd, mcp } = status;
  const { agent, env }: Launch = text === undefined ? {} : await agentIn(context, text, cwd);
  const stored = { ...status, agent: agent?.name ? null : status.agent, mcp: mcpFile ? undefined : mcp };
  const { mcpServers, ...variables } = await storedLaunch(context, stored);
  // A running agent keeps its servers, and a file that lists others by now must not block its prompts.
  const isRunning = status.agentPid !== null;
  const serversFit = !isRunning || mcpServers?.map(({ name }) => name).join("\n") === mcp?.servers.join("\n");
  // This machine's definition knows nothing of the variables that another's gave the session.
  const keepsDefinition = context.remote !== undefined && status.agent?.name !== undefined;
  return {
    ...(agent !== undefined && {
      agent: keepsDefinition && agent ? { command: agent.command, args: agent.args } : agent,
    }),
    ...(env && { env }),
    ...variables,
    ...(mcpServers && serversFit && { mcpServers, mcpSource: mcp?.source ?? undefined }),
    ...(mcpFile && (await loadMcpServers(context, mcpFile, { cwd, consent: true, isRunning }))),
  };
}

/** A command with a space or a slash is no name, and needs no config. */
async function agentIn(context: ConfigContext, text: string, directory: string): Promise<Launch> {
  const mayBeName = isAgentName(text) && text !== SHELL_AGENT;
  return resolveAgent(context, mayBeName ? (await loadConfig(context, directory)).agents : new Map(), text);
}

async function storedVariables(context: ConfigContext, { agent, cwd }: StoredSession): Promise<Secrets> {
  if (!agent?.name || !agent.needs?.length) return {};
  const definition = (await loadConfig(context, cwd)).agents.get(agent.name);
  // Variables that were meant for one program never pass to another of the same name.
  const otherProgram = definition?.command === agent.command ? undefined : definition?.command;
  const env = definition && !otherProgram ? variablesOf(definition) : {};
  const missing = agent.needs.filter((name) => !Object.hasOwn(env, name) && context.env[name] === undefined);
  if (missing.length === 0) return { env };
  const need = `The session's agent needs ${missing.join(", ")}`;
  if (otherProgram) {
    throw new ConfigError("environment_required", `${need}, and agents.${agent.name} now runs ${otherProgram}.`, {
      next: `Set that in this terminal, or put ${agent.command} back in the config.`,
    });
  }
  const message = `${need}, which agents.${agent.name}.env no longer sets.`;
  const next = `Put that back in the config, or take the definition as it is now with --agent ${agent.name}.`;
  throw new ConfigError("environment_required", message, { next });
}

async function storedServers(context: ConfigContext, { mcp, cwd }: StoredSession): Promise<Secrets> {
  // Servers with no source came from an editor or an app, and only that can give them again.
  if (!mcp?.source) return {};
  const { mcpServers = [] } = await loadMcpServers(context, mcp.source, { cwd }).catch((error: unknown) => {
    const detail = "The session's MCP servers are read from that file at each start. --mcp-config names another.";
    throw withHints(error, { detail });
  });
  const gone = mcp.servers.filter((name) => !mcpServers.some((server) => server.name === name));
  if (gone.length > 0) context.onWarning?.(`Not in ${mcp.source}, so left out of the next start: ${gone.join(", ")}`);
  return { mcpServers };
}
