/** Whether an agent's program is installed, and how to install it. Nothing here runs a program. */
import { AGENTS } from "@holdfast/agents";
import { ConfigError } from "./error.js";
import { findProgram } from "./find-program.js";
import type { AgentDefinition, Config, ConfigContext, Launch } from "./types.js";

/** An agent's definition, without the values of its variables. */
export interface ListedAgent
  extends Omit<AgentDefinition, "env" | "file" | "authMethod" | "additionalDirectories" | "systemPrompt"> {
  name: string;
  installed: boolean;
  /** The command that installs its program, if that is a built-in agent's. */
  install: string | null;
  file: string | null;
  env: string[];
}

/** Every agent that has a name, but for the shell agent. */
export function listAgents(context: ConfigContext, { agents }: Config): ListedAgent[] {
  return [...agents].map(([name, { command, args, env, unset, settings, file = null }]) => {
    const installed = isInstalled(context, command, ownPath(env));
    const install = installCommandOf(command) ?? null;
    return { name, command, args, installed, install, file, env: [...env.keys()], unset, settings };
  });
}

/** Throws if a named agent's program is missing here. Call it before a session is made, so that there is none to remove. */
export function assertInstalled(context: ConfigContext, { agent, env }: Launch): void {
  if (context.remote || !agent?.name || isInstalled(context, agent.command, env?.PATH)) return;
  const install = installCommandOf(agent.command);
  const cause = agent.command.includes("/") ? "cannot be run" : "is not on PATH";
  throw new ConfigError("agent_not_found", `The agent ${agent.name} is not installed: ${agent.command} ${cause}.`, {
    detail: nodeVersionWarning(agent.command),
    next: install ? `Install it with: ${install}` : "See where it is defined with: holdfast agents",
  });
}

/** A warning, if `program` is a built-in agent's and needs a newer Node than this one. */
export function nodeVersionWarning(program: string): string | undefined {
  const { name, minNodeMajor = 0 } = AGENTS.find(({ command }) => command === program) ?? {};
  if (Number.parseInt(process.versions.node, 10) >= minNodeMajor) return undefined;
  return `${name} needs Node ${minNodeMajor} or later. On Node ${process.versions.node}, npm installs an old release of it.`;
}

function isInstalled({ env }: ConfigContext, command: string, agentPath: string | undefined): boolean {
  return findProgram(command, agentPath ?? env.PATH) !== undefined;
}

function installCommandOf(program: string): string | undefined {
  return AGENTS.find(({ command }) => command === program)?.install;
}

/** The agent's own `PATH`, if its definition has one that can be expanded here. */
function ownPath(env: AgentDefinition["env"]): string | undefined {
  try {
    return env.get("PATH")?.();
  } catch {
    return undefined;
  }
}
