/** The offer of {@link AgentStartupParams}, of an agent's `authMethod`, and of `agentInfo` in a status. No attach requests it. */
export const AGENT_STARTUP = "agent_startup_v1";

/**
 * What an agent is given at each start, restores included. A start is refused if the agent does not offer one that is
 * set. An empty value removes one.
 */
export interface AgentStartupParams {
  /** Absolute paths that the agent may work in, beside the session's directory. */
  additionalDirectories?: readonly string[];
  /** Text that is appended to the agent's own system prompt: up to 32,768 characters. */
  systemPrompt?: string;
}

/** What an agent says of itself at `initialize`. */
export interface AgentInfo {
  name: string;
  title?: string;
  version?: string;
}
