/** From `--agent`, or a default, to a command with its variables. */
import type { OpenOptions } from "@holdfast/agent-connection";
import { parseAgent } from "../command-line/agent-command.js";
import type { Context } from "../context.js";
import { CliError, usageError } from "../failure.js";
import { commandOf, type Definitions, isAgentName, variablesOf } from "./agents.js";
import { installCommandOf, SHELL_AGENT } from "./built-in-agents.js";
import { findProgram } from "./find-program.js";
import { loadConfig } from "./load.js";

export type AgentChoice = Pick<OpenOptions, "agent" | "env" | "settings">;

export function chooseAgent(context: Context, text: string, definitions: Definitions): AgentChoice {
  const { host } = context.options;
  const absolute = (path: string): string => context.directory(path);
  const definition = definitions.get(text);
  if (!definition) return { agent: parseAgent(text, absolute) };
  if (host !== undefined && definition.env.size > 0) {
    throw usageError(
      `${definition.file} gives ${text} variables, and none of this machine's go to ${host}.`,
      `Set them on ${host}, and give --agent the agent's command.`,
    );
  }
  const command = definition.command.includes("/") ? absolute(definition.command) : definition.command;
  return {
    agent: { ...commandOf(text, definition), command },
    env: variablesOf(definition),
    settings: definition.settings,
  };
}

/** The agent that `text` names in a directory. A command with a space or a slash is no name, and needs no config. */
export async function agentIn(context: Context, text: string, directory: string): Promise<AgentChoice> {
  const mayBeName = isAgentName(text) && text !== SHELL_AGENT;
  return chooseAgent(context, text, mayBeName ? (await loadConfig(context, directory)).agents : new Map());
}

/** Refuses before a session is made, so that there is none to remove. */
export function requireInstalled({ agent, env }: AgentChoice): void {
  if (!agent?.name || findProgram(agent.command, env?.PATH)) return;
  const install = installCommandOf(agent.command);
  const where = agent.command.includes("/") ? "cannot be run" : "is not on PATH";
  throw new CliError("agent_not_found", `The agent ${agent.name} is not installed: ${agent.command} ${where}.`, {
    next: install ? `Install it with: ${install}` : "See where it is defined with: holdfast agents",
  });
}
