/** Agents by name: the built-in ones, and what a session gets of a definition. */
import { AGENTS } from "@holdfast/agents";
import type { AgentCommand } from "@holdfast/protocol";
import type { AgentDefinition, Config } from "./types.js";

export function builtInDefinitions(): Config["agents"] {
  return new Map(
    AGENTS.map(({ name, command, args, unset = [] }) => [name, { command, args, env: new Map(), unset, settings: {} }]),
  );
}

export function isAgentName(text: string): boolean {
  return /^[\p{L}\d][\p{L}\p{M}\d._-]{0,63}$/u.test(text);
}

/** What a session stores of a definition: the names of its variables, and none of their values. */
export function commandOf(name: string, { command, args, env, unset, authMethod }: AgentDefinition): AgentCommand {
  return {
    name,
    command,
    args,
    ...(unset.length > 0 && { unset }),
    ...(env.size > 0 && { needs: [...env.keys()] }),
    ...(authMethod && { authMethod }),
  };
}

export function variablesOf({ env }: AgentDefinition): Record<string, string> {
  return Object.fromEntries([...env].map(([name, value]) => [name, value()]));
}
