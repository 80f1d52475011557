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
  if (options.host !== undefined || !choice.agent) return chosen;

  requireInstalled(choice);
  const named = options["mcp-config"];
  const recorded = source?.mcp?.source ?? mcpConfig;
  if (named) return { ...chosen, ...(await import("../config/mcp.js")).serversFromOption(context, named, cwd) };
  if (recorded)
    return { ...chosen, ...(await (await import("../config/mcp.js")).serversFromRecord(context, recorded, cwd)) };
  return chosen;
}

async function inheritedAgent(context: Context, { agent, cwd, settings }: SessionStatus): Promise<AgentChoice> {
  return { agent, env: (await startOptions(context, { agent, cwd })).env, settings: settings?.wanted };
}
