import { resolve } from "node:path";
import { DaemonCommandError, type ResultOf } from "@holdfast/daemon-client";
import {
  AGENT_SETTINGS,
  AGENT_STARTUP,
  type AgentCommand,
  type ApprovalPolicy,
  type McpServer,
  type McpSummary,
  NOTIFY,
  type NotifyCommand,
  PERMISSION_RULES,
  type PermissionRules,
  SESSION_CONTROL,
  TURN_CHANGES,
  WORKTREES,
  type WorktreeOptions,
  type WorktreeStatus,
} from "@holdfast/protocol";
import { givenRules } from "../connection/given-rules.js";
import type { Capability } from "./capability.js";
import type { Channel } from "./channel.js";
import { CapabilityError } from "./errors.js";
import type { LaunchOptions } from "./launch-options.js";
import { completeLaunch, findStatus } from "./session-launch.js";
import { launchEnvOf } from "./target.js";

/** What {@link HoldfastClient.attach} takes. */
export interface AttachOptions extends LaunchOptions {
  /** Capabilities that must be proved, now and again before each prompt. Otherwise a `CapabilityError` is thrown. */
  require?: readonly Capability[];
}

/** What {@link HoldfastClient.open} takes. */
export interface OpenOptions extends AttachOptions {
  /** If a session has this name, it is the one. Without a name, the session is always new. */
  name?: string;
  /** A new session's directory. The default is the current one. */
  cwd?: string;
  /** A new session's ACP agent. The default, and `null`, is the built-in shell agent. An existing one's must match. */
  agent?: AgentCommand | null;
  /** The session's policy for permission requests. A new session's default is `ask`. */
  approve?: ApprovalPolicy;
  /** Rules that are added to the session's. They decide before `approve` does. */
  permissions?: PermissionRules;
  /** Gives a new session a git worktree of `cwd`'s repository, on its own branch. `open` resolves once it is set up. */
  worktree?: boolean | WorktreeOptions;
  /** The session must be new, and ends when it is disposed of, or 30 s after its client is gone. */
  owned?: boolean;
  /** The deadline for each step of the agent's start. The default is 120 s. */
  startTimeoutMs?: number;
  /** Modes and config options by id or category, such as `model`. The agent must take them before any prompt. */
  settings?: Record<string, string>;
  /** Directories that the agent may work in beside `cwd`. It must offer to take them. An empty list removes them. */
  additionalDirectories?: readonly string[];
  /** Text that is appended to the agent's system prompt, if it offers that. Empty text removes it. */
  systemPrompt?: string;
  /** A label that is stored with the names of `mcpServers`, such as the file that they came from. */
  mcpSource?: string;
  /** The agent's own id of a session that was begun elsewhere. The first prompt, or a restart, restores it. */
  resume?: string;
  /** How long it may be idle before it parks itself, if it can restore. The default is 30 min, and 0 is never. */
  parkAfterMs?: number;
  /** `false` stops recording what its turns change, and `true` starts again. By default a new session records them. */
  snapshots?: boolean;
  /** Sets its notify command, and `null` removes it. With `ifOffered`, a daemon that runs none is no error. */
  notify?: (NotifyCommand & { ifOffered?: boolean }) | null;
}

/** {@link OpenOptions} in which the agent may be a name. */
export interface NamedAgentOptions extends Omit<OpenOptions, "agent"> {
  /** A name, such as `"claude"`, brings that agent's definition from the config. */
  agent?: string | AgentCommand | null;
  /** With a name, a new session takes the config's `allow` rules, and its `defaults.approve` if `approve` is not given. */
  useConfigApprovals?: boolean;
}

export interface Found {
  activeSessionId: string;
  name: string | null;
  created: boolean;
  /** What the caller gave for the agent's start, with what its definition adds. */
  launch: LaunchOptions;
  worktree?: WorktreeStatus;
  busyPeer?: string;
}

/** Finds or makes the session. Nothing is made on a daemon that does not even offer what is required. */
export async function openOn(channel: Channel, given: NamedAgentOptions): Promise<Found> {
  await channel.connect();
  const options = await resolveOptions(channel, given);
  const { name, agent, approve, startTimeoutMs, owned, require = [] } = options;
  // The daemon may have gone while the config was read.
  await channel.connect();
  const offers = (capability: string): boolean => channel.client.supportsServerCapability(capability);
  const { settings, resume, parkAfterMs, mcpServers, mcpSource: source = null } = options;
  const mcp = mcpServers && (mcpServers.length > 0 || source) ? summaryOf(mcpServers, source) : undefined;
  const more = { settings, resume, parkAfterMs, mcp };
  const needsSettings = [...Object.values(more), agent?.unset, agent?.needs].some((option) => option !== undefined);
  const needsControl = [agent, approve, startTimeoutMs].some((option) => option !== undefined);
  const { systemPrompt, notify } = options;
  const additionalDirectories = options.additionalDirectories?.map((cwd) => directoryOf(channel, { cwd }));
  const startup = { additionalDirectories, systemPrompt };
  const needsStartup = [...Object.values(startup), agent?.authMethod].some((option) => option !== undefined);
  const permissions = givenRules(options.permissions);
  const worktree = options.worktree === true ? {} : options.worktree;
  const needed = new Set([
    ...require,
    ...(worktree ? [WORKTREES] : []),
    ...(needsControl ? [SESSION_CONTROL] : []),
    ...(needsSettings ? [AGENT_SETTINGS] : []),
    ...(needsStartup ? [AGENT_STARTUP] : []),
    ...(permissions ? [PERMISSION_RULES] : []),
    // A daemon that takes no snapshots already does what `false` asks.
    ...(options.snapshots ? [TURN_CHANGES] : []),
    ...(notify && !notify.ifOffered ? [NOTIFY] : []),
    ...(owned ? ["client_owned_sessions"] : []),
  ]);
  const missing = [...needed].filter((capability) => !offers(capability));
  if (missing.length > 0) throw new CapabilityError(missing);

  const cwd = directoryOf(channel, options);
  const lifecycle = owned ? "client_owned" : "resident";
  if (offers(SESSION_CONTROL)) {
    const command = {
      type: "open_session",
      name,
      cwd,
      agent,
      approve,
      permissions,
      startTimeoutMs,
      lifecycle,
      ...more,
      ...startup,
      snapshots: offers(TURN_CHANGES) ? options.snapshots : undefined,
      notify: offers(NOTIFY) ? notify && { command: notify.command, cwd: directoryOf(channel, notify) } : undefined,
    } as const;
    const { session, created, busyPeer }: ResultOf<"open_session"> = worktree
      ? await channel.call({
          ...command,
          type: "open_worktree_session",
          worktree,
          launchEnv: launchEnvOf(channel.target),
        })
      : await channel.call(command, permissions ? PERMISSION_RULES : SESSION_CONTROL);
    const isComplete = created || typeof given.agent === "string";
    const launch = isComplete ? options : await completeLaunch(channel.target, session, options);
    return {
      activeSessionId: session.activeSessionId,
      name: session.name,
      created,
      launch,
      worktree: session.worktree,
      busyPeer,
    };
  }
  const existing = name === undefined ? undefined : await findListed(channel, name);
  if (existing) return { activeSessionId: existing, name: name ?? null, created: false, launch: options };
  const launchEnv = { ...launchEnvOf(channel.target), ...options.env };
  const { activeSessionId } = await channel.call({ type: "create", name, config: { cwd }, lifecycle, launchEnv });
  return { activeSessionId, name: name ?? null, created: true, launch: options };
}

async function resolveOptions(channel: Channel, options: NamedAgentOptions): Promise<OpenOptions> {
  const { agent, name } = options;
  if (typeof agent !== "string") return { ...options, agent };
  const existing = name === undefined ? undefined : await findStatus(channel, name);
  const { resolveName } = await import("./named-agent.js");
  return resolveName(channel.target, agent, options, existing ?? { cwd: directoryOf(channel, options) });
}

function summaryOf(servers: readonly McpServer[], source: string | null): McpSummary {
  const transports = ["http", "sse"].filter((type) => servers.some((each) => "type" in each && each.type === type));
  const stdio = servers.filter((each) => "command" in each).map(({ name }) => name);
  return { servers: servers.map(({ name }) => name), source, ...(transports.length > 0 && { transports, stdio }) };
}

/** The route and the name of the session with this name or id. */
export async function identify(channel: Channel, key: string): Promise<Pick<Found, "activeSessionId" | "name">> {
  await channel.connect();
  if (channel.client.supportsServerCapability(SESSION_CONTROL)) {
    const command = { type: "get_session_status", session: key, omitRequests: true } as const;
    const { activeSessionId, name } = await channel.call(command, SESSION_CONTROL);
    return { activeSessionId, name };
  }
  const running = (await channel.call({ type: "list" })).sessions.filter((each) => each.activeSessionId);
  const found =
    running.find((each) => each.sessionName === key) ?? running.find((each) => each.activeSessionId === key);
  return { activeSessionId: found?.activeSessionId ?? key, name: found?.sessionName ?? null };
}

async function findListed(channel: Channel, name: string): Promise<string | undefined> {
  const { sessions } = await channel.call({ type: "list" });
  return sessions.find(({ sessionName, activeSessionId }) => sessionName === name && activeSessionId)?.activeSessionId;
}

export function directoryOf({ target }: Channel, { cwd = "." }: NamedAgentOptions): string {
  try {
    return target.bridge?.resolve(cwd) ?? resolve(cwd);
  } catch {
    throw new DaemonCommandError({ code: "directory_not_found" });
  }
}
