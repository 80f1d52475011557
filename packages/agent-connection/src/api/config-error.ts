import { HoldfastError } from "@holdfast/daemon-client";

/** The codes of an {@link AgentConfigError}. */
export type AgentConfigErrorCode = "invalid_config" | "unknown_agent" | "untrusted_file" | "variables_not_sent";

const MESSAGES: Record<AgentConfigErrorCode, string> = {
  invalid_config:
    "A config or MCP file cannot be used. For its line and the cause, run `holdfast open --agent NAME` in the session's directory.",
  unknown_agent: "No agent has that name. List the names with `holdfast agents`, or give { command, args }.",
  untrusted_file:
    "A project's config or an MCP file lacks the user's consent. They give it with `holdfast trust`, once they have read the file.",
  variables_not_sent:
    "The agent's definition sets variables, and none go through a bridge. Set them on the other machine, and give { command, args }.",
};

/** An agent's name could not be turned into a launch. No session was made or changed. */
export class AgentConfigError extends HoldfastError<AgentConfigErrorCode> {
  override name = "AgentConfigError";

  constructor(code: AgentConfigErrorCode) {
    super(code, MESSAGES[code]);
  }
}
