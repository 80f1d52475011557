import { parseAgentCommand } from "./agent-command.js";
import { commandOf, variablesOf } from "./definitions.js";
import { ConfigError } from "./error.js";
import type { Config, ConfigContext, Launch } from "./types.js";

/** The command, variables and settings of the agent named `text`. Text that is no name in `agents` is a command. */
export function resolveAgent({ remote }: ConfigContext, agents: Config["agents"], text: string): Launch {
  const definition = agents.get(text);
  if (!definition) return { agent: parseAgentCommand(text, remote?.resolvePath) };
  if (remote && definition.env.size > 0) {
    const message = `${definition.file} gives ${text} variables, and none of this machine's go to ${remote.host}.`;
    throw new ConfigError("usage", message, {
      next: `Set them on ${remote.host}, and give --agent the agent's command.`,
    });
  }
  // A local path was made absolute when its file was read.
  const command =
    remote && definition.command.includes("/") ? remote.resolvePath(definition.command) : definition.command;
  const { additionalDirectories: directories, systemPrompt } = definition;
  return {
    agent: { ...commandOf(text, definition), command },
    env: variablesOf(definition),
    settings: definition.settings,
    ...(directories?.length && { additionalDirectories: directories.map((path) => remote?.resolvePath(path) ?? path) }),
    ...(systemPrompt && { systemPrompt }),
  };
}
