/** A new session's options: the command line's, else those of the session that it goes on from, else the config's. */
import type { OpenOptions, SessionStatus } from "@holdfast/agent-connection";
import { refuseForShell } from "../command-line/agent-command.js";
import { type AgentChoice, chooseAgent, requireInstalled } from "../config/choose-agent.js";
import { loadConfig } from "../config/load.js";
import type { Context } from "../context.js";
import { startOptions } from "./launch.js";

export async function forNewSession(
  context: Context,
  given: OpenOptions,
  source?: SessionStatus,
): Promise<OpenOptions> {
  const { options } = context;
  const cwd = given.cwd ?? source?.cwd ?? context.directory();
  const { defaults, agents } = await loadConfig(context, cwd);
  const { agent: defaultAgent, mcpConfig, ...otherDefaults } = defaults;
  const text = options.agent ?? defaultAgent;
  let choice: AgentChoice = {};
  if (source && options.agent === undefined) choice = await inheritedAgent(context, source);
  else if (text !== undefined) choice = chooseAgent(context, text, agents);
  if (!choice.agent) refuseForShell(options);
  const settings = { ...choice.settings, ...given.settings };
  const chosen = {
    ...otherDefaults,
    ...choice,
    ...given,
    cwd,
    settings: Object.keys(settings).length > 0 ? settings : undefined,
  };
  const runsHere = options.host === undefined && Boolean(choice.agent);
  if (runsHere) requireInstalled(choice);
  const servers = runsHere ? await serversFor(context, source?.mcp?.source ?? mcpConfig, cwd) : {};
  if (source && !options["mcp-config"]) noteServersLeftBehind(context, source, servers, runsHere);
  return { ...chosen, ...servers };
}

async function serversFor(context: Context, recorded: string | undefined, cwd: string): Promise<OpenOptions> {
  const named = context.options["mcp-config"];
  if (named) return (await import("../config/mcp.js")).serversFromOption(context, named, cwd);
  return recorded ? (await import("../config/mcp.js")).serversFromRecord(context, recorded, cwd) : {};
}

/** Servers that an editor or an app gave are stored by name alone, so no other session can have them. */
function noteServersLeftBehind(
  { output }: Context,
  source: SessionStatus,
  { mcpServers }: OpenOptions,
  canBeGiven: boolean,
): void {
  const left = source.mcp?.servers.filter((name) => !mcpServers?.some((server) => server.name === name)) ?? [];
  if (left.length === 0) return;
  output.note(`The new session goes without these MCP servers of the old: ${left.join(", ")}`);
  if (canBeGiven) output.note("To have them, begin with --mcp-config and a file that lists them.");
}

async function inheritedAgent(context: Context, { agent, cwd, settings }: SessionStatus): Promise<AgentChoice> {
  return { agent, env: (await startOptions(context, { agent, cwd })).env, settings: settings?.wanted };
}
