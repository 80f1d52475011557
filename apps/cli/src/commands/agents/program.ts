/** An agent's program as a session would start it, for the commands that run it with no daemon. */
import type { AgentCommand } from "@holdfast/agent-connection";
import { assertInstalled, findProgram, loadConfig, resolveAgent } from "@holdfast/config";
import { parseDurationMs } from "../../command-line/values.js";
import type { Context } from "../../context.js";
import { CliError, usageError } from "../../failure.js";

const DEFAULT_TIMEOUT_MS = 120_000;

export interface AgentProgram {
  agent: AgentCommand;
  /** The file that its command stands for. */
  path: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** How long it has for each answer that needs no user. */
  timeoutMs: number;
}

/** The program of `text`, which is a name or a command, or else of the default agent. It throws if that is not installed. */
export async function findAgentProgram(context: Context, text: string | undefined): Promise<AgentProgram> {
  const timeoutMs = parseDurationMs("start-timeout", context.options["start-timeout"]);
  const cwd = context.sessionDirectory;
  const { agents, defaults } = await loadConfig(context.config, cwd);
  const chosen = text ?? defaults.agent;
  const launch = chosen === undefined ? {} : resolveAgent(context.config, agents, chosen);
  const { agent } = launch;
  const next = "List the agents with: holdfast agents";
  if (!agent)
    throw usageError("The shell agent is part of Holdfast, and has no login and no sessions of its own.", next);
  assertInstalled(context.config, launch);
  const variables = Object.entries({ ...process.env, ...launch.env });
  const env = Object.fromEntries(variables.filter(([name]) => !agent.unset?.includes(name)));
  const path = findProgram(agent.command, env.PATH);
  if (!path)
    throw new CliError("agent_not_found", `${agent.command} is no agent's name, and no program that can be run.`, {
      next,
    });
  return { agent, path, cwd, env, timeoutMs: timeoutMs ?? defaults.startTimeoutMs ?? DEFAULT_TIMEOUT_MS };
}
