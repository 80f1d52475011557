/** A new session's options: the command line's, else those of the session that it goes on from, else the config's. */
import type { OpenOptions, SessionStatus } from "@holdfast/agent-connection";
import {
  assertInstalled,
  type Config,
  joinRules,
  type Launch,
  loadConfig,
  loadMcpServers,
  resolveAgent,
  worktreeOptions,
} from "@holdfast/config";
import type { Context } from "../context.js";
import { describeFailure, usageError } from "../failure.js";
import { addedDirectory, CONFIG_RESOLVED, rejectAgentOptions, startOptions } from "./launch.js";

export async function forNewSession(
  context: Context,
  given: OpenOptions,
  source?: SessionStatus,
): Promise<OpenOptions> {
  const { options } = context;
  const cwd = given.cwd ?? source?.cwd ?? context.directory();
  const { defaults, agents, worktree } = await loadConfig(context.config, cwd);
  const { agent: defaultAgent, mcpConfig, notify, ...otherDefaults } = defaults;
  const text = options.agent ?? defaultAgent;
  let choice: Launch = {};
  if (source && options.agent === undefined) {
    choice = source.external
      ? providerAgent(context, source.external.provider, agents)
      : await inheritedAgent(context, source);
  } else if (text !== undefined) choice = resolveAgent(context.config, agents, text);
  if (!choice.agent) rejectAgentOptions(context);
  const settings = { ...choice.settings, ...given.settings };
  const chosen = {
    ...otherDefaults,
    // The command is this machine's.
    ...(notify && options.host === undefined && { notify: { ...notify, ifOffered: true } }),
    ...choice,
    // An adopted conversation has its system prompt already.
    ...(given.resume !== undefined && { systemPrompt: undefined }),
    ...given,
    worktree: worktreeOptions(worktree, given.worktree),
    // What a session was kept from, its successor is too.
    permissions: joinRules(defaults.permissions, { ...source?.rules, allow: [] }, given.permissions),
    cwd,
    additionalDirectories:
      given.additionalDirectories ?? choice.additionalDirectories?.map((path) => addedDirectory(context, path)),
    settings: Object.keys(settings).length > 0 ? settings : undefined,
  };
  const runsHere = options.host === undefined && Boolean(choice.agent);
  assertInstalled(context.config, choice);
  const servers = runsHere ? await serversFor(context, source?.mcp?.source ?? mcpConfig, cwd) : {};
  if (source && !options["mcp-config"]) warnOfMissingServers(context, source, servers, runsHere);
  if (given.worktree && options.host !== undefined)
    context.output.note(`No project's config is read on ${options.host}, so no file is copied and no set-up runs.`);
  if (!choice.agent && (source ? options.agent : text) === undefined) noteDefaultShell(context);
  return { ...chosen, ...servers, ...CONFIG_RESOLVED };
}

/** Words that were meant for a model would run as a command. */
function noteDefaultShell({ output }: Context): void {
  output.note("No agent was named, so the new session runs each prompt as a shell command.");
  output.note("Name one with --agent, or as defaults.agent in the config. List them with: holdfast agents");
}

async function serversFor(context: Context, recorded: string | undefined, cwd: string): Promise<OpenOptions> {
  const named = context.options["mcp-config"];
  if (named) return loadMcpServers(context.config, named, { cwd, consent: true });
  return recorded ? loadMcpServers(context.config, recorded, { cwd }) : {};
}

/** Servers that an editor or an app gave are stored by name alone, so no other session can have them. */
function warnOfMissingServers(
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

async function inheritedAgent(context: Context, { agent, cwd, settings, startup }: SessionStatus): Promise<Launch> {
  return { agent, env: (await startOptions(context, { agent, cwd })).env, settings: settings?.wanted, ...startup };
}

/** A session that hooks recorded has no agent of its own, which must not be read as the shell. */
function providerAgent(context: Context, provider: string, agents: Config["agents"]): Launch {
  const next = "Name the agent that goes on with --agent. List them with: holdfast agents";
  if (!agents.has(provider)) throw usageError(`The session ran in ${provider}, and no agent has that name.`, next);
  const choice = resolveAgent(context.config, agents, provider);
  try {
    assertInstalled(context.config, choice);
  } catch (error) {
    throw describeFailure(error).with({ detail: `The session ran in ${provider}. --agent names another to go on.` });
  }
  return choice;
}
