import { anyOf, fields, oneOf } from "./checks.js";
import { id, route } from "./common-fields.js";
import type { SessionStatus } from "./control.js";
import { type CommandsOf, command, typeOf } from "./descriptor.js";

/**
 * The offer of `set_option`, of {@link AgentSettingsParams}, of an agent's `name`, `unset` and `needs`, of a prompt's
 * `attachments`, and of forms among permission requests. No attach requests it.
 */
export const AGENT_SETTINGS = "agent_settings_v1";

/** The offer of a prompt's `settings`. No attach requests it. */
export const PROMPT_SETTINGS = "prompt_settings_v1";

/** MCP servers hold secrets, so their JSON travels as this variable of a `launchEnv`. No agent's environment has it. */
export const MCP_SERVERS_VARIABLE = "HOLDFAST_MCP_SERVERS";

/** The client's umask travels in octal as this variable of a `launchEnv`. The agent starts with that umask. */
export const UMASK_VARIABLE = "HOLDFAST_UMASK";

/** One of an agent's config options, or its modes or models as the option `mode` or `model`. */
export interface OfferedOption {
  id: string;
  name: string;
  /** Such as `model` or `mode`. It can stand for the id. */
  category: string | null;
  description?: string;
  value: string;
  choices: { value: string; name: string; description?: string; group?: { id: string; name: string } }[];
}

/** A session's modes and config options. */
export interface SessionSettings {
  /** By an option's id or category: what is set after each start, before any prompt. */
  wanted: Record<string, string>;
  /** As the agent last reported them. */
  offered: OfferedOption[];
}

/** What the agent has reported of its use. */
export interface SessionUsage {
  /** Tokens in its context, and the context's size. */
  used?: number;
  size?: number;
  cost?: { amount: number; currency: string };
  /** From the latest turn that had a count. */
  totalTokens?: number;
}

/** All that is stored of a session's MCP servers. */
export interface McpSummary {
  servers: string[];
  /** Where its client finds them again, such as a file's path. */
  source: string | null;
  /** The transports beside stdio that they use. An agent that does not offer each is not started. */
  transports?: string[];
  /** If there are `transports`, the servers that use stdio. */
  stdio?: string[];
  /** In a status: the servers that the agent is known to leave out, and why. */
  dropped?: { servers: string[]; reason: string };
  /** In a status: the transports that the agent does not offer. */
  unsupportedTransports?: string[];
}

/** What `open_session` takes with `agent_settings_v1`. All but `resume` apply to an existing session too. */
export interface AgentSettingsParams {
  settings?: Record<string, string>;
  /** Each start then needs {@link MCP_SERVERS_VARIABLE}. */
  mcp?: McpSummary;
  /** The agent's own id of a session that was begun elsewhere. The new session is `parked`, and restores that one. */
  resume?: string;
  /** How long it may be idle before it parks itself, if it can restore. With 0 it never does. */
  parkAfterMs?: number;
}

const agentSettingsCommands = {
  /** Answers once a live agent has taken it. Otherwise it is kept for the next start. An empty value forgets it. */
  set_option: command({
    capability: AGENT_SETTINGS,
    params: fields({ ...route, key: id, value: anyOf(oneOf(""), id) }),
    result: typeOf<SessionStatus>(),
    effect: "journaled",
    answersLate: true,
    actsOnConversation: false,
  }),
};
export default agentSettingsCommands;

/** The command of `agent_settings_v1`. */
export type AgentSettingsCommands = CommandsOf<typeof agentSettingsCommands>;
