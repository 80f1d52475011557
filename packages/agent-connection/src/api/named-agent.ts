/** Agents by name. This is the only module that imports `@holdfast/config`, and it is loaded only for a name. */
import { SHELL_AGENT } from "@holdfast/agents";
import {
  assertInstalled,
  type ConfigContext,
  ConfigError,
  joinRules,
  launchForExisting,
  loadConfig,
  loadMcpServers,
  resolveAgent,
  storedLaunch,
  worktreeOptions,
} from "@holdfast/config";
import { DaemonCommandError, type HoldfastError } from "@holdfast/daemon-client";
import type { SessionStatus } from "@holdfast/protocol";
import { AgentConfigError } from "./config-error.js";
import type { LaunchOptions } from "./launch-options.js";
import type { NamedAgentOptions, OpenOptions } from "./open.js";
import type { DaemonTarget } from "./target.js";

/** `options` with the named agent's definition under them. Defaults are for a new session alone. */
export async function resolveName(
  target: DaemonTarget,
  name: string,
  options: NamedAgentOptions,
  session: SessionStatus | { cwd: string },
): Promise<OpenOptions> {
  const context = contextOf(target, options);
  try {
    const { agents, defaults, worktree: project } = await loadConfig(context, session.cwd);
    const worktree = worktreeOptions(project, options.worktree);
    // The CLI takes other text for a command. An app has `{ command, args }` for that, so here it is a mistake.
    if (name !== SHELL_AGENT && !agents.has(name)) throw new AgentConfigError("unknown_agent");
    const takesAllow = options.useConfigApprovals && !("activeSessionId" in session);
    const configured = joinRules({ ...defaults.permissions, ...(!takesAllow && { allow: [] }) });
    // A misspelt key of the caller's stays, for the daemon to refuse.
    const permissions = configured
      ? { ...options.permissions, ...joinRules(configured, options.permissions) }
      : options.permissions;
    if ("activeSessionId" in session) {
      const launch = await launchForExisting(context, withoutGivenServers(session, options), { agent: name });
      return {
        ...options,
        ...launch,
        permissions,
        worktree,
        agent: launch.agent,
        env: { ...launch.env, ...options.env },
      };
    }
    const named = resolveAgent(context, agents, name);
    const { agent } = named;
    const env = { ...named.env, ...options.env };
    assertInstalled(context, { agent, env });
    const settings = { ...named.settings, ...options.settings };
    const notify = defaults.notify && !context.remote ? { ...defaults.notify, ifOffered: true } : undefined;
    const mcpFile = agent && !context.remote && !options.mcpServers ? defaults.mcpConfig : undefined;
    return {
      ...options,
      agent,
      env,
      settings: Object.keys(settings).length > 0 ? settings : undefined,
      additionalDirectories: options.additionalDirectories ?? named.additionalDirectories,
      systemPrompt: options.systemPrompt ?? (options.resume === undefined ? named.systemPrompt : undefined),
      approve: options.approve ?? (options.useConfigApprovals ? defaults.approve : undefined),
      permissions,
      worktree,
      parkAfterMs: options.parkAfterMs ?? defaults.parkAfterMs,
      notify: options.notify === undefined ? notify : options.notify,
      startTimeoutMs: options.startTimeoutMs ?? defaults.startTimeoutMs,
      ...(mcpFile && (await loadMcpServers(context, mcpFile, { cwd: session.cwd }))),
    };
  } catch (error) {
    throw error instanceof ConfigError ? withoutDetails(error) : error;
  }
}

/**
 * `options` with the variables and MCP servers of the session's definition under them. A fault in the config is not
 * thrown: the caller may only want to watch, and the daemon refuses a start that lacks something.
 */
export async function resolveStored(
  target: DaemonTarget,
  status: SessionStatus,
  options: LaunchOptions,
): Promise<LaunchOptions> {
  const context = contextOf(target, options);
  const { agent, cwd, mcp } = withoutGivenServers(status, options);
  const read = (part: Pick<SessionStatus, "agent" | "mcp">): Promise<LaunchOptions> =>
    storedLaunch(context, { ...part, cwd }).catch((error: unknown) => {
      if (error instanceof ConfigError) return {};
      throw error;
    });
  const needs = agent?.needs?.filter((variable) => options.env?.[variable] === undefined);
  const [{ env }, { mcpServers }] = await Promise.all([
    read({ agent: agent && { ...agent, needs } }),
    read({ agent: null, mcp }),
  ]);
  return { env: { ...env, ...options.env }, mcpServers: mcpServers ?? options.mcpServers };
}

function withoutGivenServers(status: SessionStatus, { mcpServers }: LaunchOptions): SessionStatus {
  return mcpServers ? { ...status, mcp: undefined } : status;
}

function contextOf({ home, env, bridge }: DaemonTarget, { configFiles: files }: LaunchOptions): ConfigContext {
  if (!bridge) return { home, env, files };
  // The environment only locates the user's config. None of it is sent.
  return { home, env: process.env, files, remote: { host: "", resolvePath: (path) => bridge.resolve(path) } };
}

/** A `ConfigError` names paths and quotes files, so it is not even the `cause`. */
function withoutDetails({ code }: ConfigError): HoldfastError {
  switch (code) {
    case "agent_not_found":
    case "directory_not_found":
    case "environment_required":
      return new DaemonCommandError({ code });
    case "untrusted_file":
      return new AgentConfigError(code);
    case "usage":
      return new AgentConfigError("variables_not_sent");
    default:
      return new AgentConfigError("invalid_config");
  }
}
