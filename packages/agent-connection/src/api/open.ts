import { resolve } from "node:path";
import { DaemonCommandError } from "@holdfast/daemon-client";
import { type AgentCommand, type ApprovalPolicy, SESSION_CONTROL } from "@holdfast/protocol";
import type { Channel } from "./channel.js";
import { CapabilityError } from "./errors.js";
import { launchEnvOf } from "./target.js";

/** What {@link HoldfastClient.attach} takes. */
export interface AttachOptions {
  /** Capabilities that must be proved, now and again before each prompt. Otherwise a `CapabilityError` is thrown. */
  require?: readonly string[];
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
  /** The session must be new, and ends when it is disposed of, or 30 s after its client is gone. */
  owned?: boolean;
  /** The deadline for each step of the agent's start. The default is 120 s. */
  startTimeoutMs?: number;
}

export interface Found {
  activeSessionId: string;
  created: boolean;
}

/** Finds or makes the session. Nothing is made on a daemon that does not even offer what is required. */
export async function openOn(channel: Channel, options: OpenOptions): Promise<Found> {
  const { name, agent, approve, startTimeoutMs, owned, require = [] } = options;
  await channel.connect();
  const offers = (capability: string): boolean => channel.client.supportsServerCapability(capability);
  const needsControl = [agent, approve, startTimeoutMs].some((option) => option !== undefined);
  const needed = new Set([
    ...require,
    ...(needsControl ? [SESSION_CONTROL] : []),
    ...(owned ? ["client_owned_sessions"] : []),
  ]);
  const missing = [...needed].filter((capability) => !offers(capability));
  if (missing.length > 0) throw new CapabilityError(missing);

  const cwd = absolute(options.cwd);
  const lifecycle = owned ? "client_owned" : "resident";
  if (offers(SESSION_CONTROL)) {
    const command = { type: "open_session", name, cwd, agent, approve, startTimeoutMs, lifecycle } as const;
    const { session, created } = await channel.call(command, SESSION_CONTROL);
    return { activeSessionId: session.activeSessionId, created };
  }
  const existing = name === undefined ? undefined : await findListed(channel, name);
  if (existing) return { activeSessionId: existing, created: false };
  const launchEnv = launchEnvOf(channel.target);
  const { activeSessionId } = await channel.call({ type: "create", name, config: { cwd }, lifecycle, launchEnv });
  return { activeSessionId, created: true };
}

/** The route of the session with this name or id. */
export async function routeOf(channel: Channel, session: string): Promise<string> {
  await channel.connect();
  if (channel.client.supportsServerCapability(SESSION_CONTROL)) {
    return (await channel.call({ type: "get_session_status", session }, SESSION_CONTROL)).activeSessionId;
  }
  return (await findListed(channel, session)) ?? session;
}

async function findListed(channel: Channel, name: string): Promise<string | undefined> {
  const { sessions } = await channel.call({ type: "list" });
  return sessions.find(({ sessionName, activeSessionId }) => sessionName === name && activeSessionId)?.activeSessionId;
}

function absolute(directory = "."): string {
  try {
    return resolve(directory);
  } catch {
    throw new DaemonCommandError({ code: "directory_not_found" });
  }
}
