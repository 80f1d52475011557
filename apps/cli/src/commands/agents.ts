import { SHELL_AGENT } from "@holdfast/agents";
import {
  type Config,
  ConfigError,
  formatAgentCommand,
  listAgents,
  loadConfig,
  nodeVersionWarning,
} from "@holdfast/config";
import { sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { table } from "../output/table.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "agents",
  args: [],
  options: sharedOptions("cwd", "no-project"),
  summary: "List the agents that --agent can name, and how to install them",
  examples: ["check codex", "sessions claude"],
  localOnly: true,
  run,
});

async function run(context: Context): Promise<void> {
  const { output } = context;
  const config = await trustedConfig(context);
  const { agent: chosen = SHELL_AGENT } = config.defaults;
  const others = listAgents(context.config, config).map((agent) => ({ ...agent, default: agent.name === chosen }));
  if (output.json) {
    output.result({ name: SHELL_AGENT, command: null, args: [], installed: true, default: chosen === SHELL_AGENT }, "");
    for (const agent of others) output.result(agent, "");
    return;
  }
  const label = (name: string): string => (name === chosen ? `${name} (default)` : name);
  const rows = others.map((agent) => {
    const state = agent.installed ? "installed" : ["missing", agent.install].filter(Boolean).join(": ");
    return [label(agent.name), formatAgentCommand(agent), agent.file ? `${state} (${agent.file})` : state];
  });
  output.result({}, table([["NAME", "COMMAND", "STATE"], [label(SHELL_AGENT), "-", "built in"], ...rows]));
  for (const warning of new Set(others.flatMap(({ command }) => nodeVersionWarning(command) ?? [])))
    output.note(warning);
  if (!config.userFile.exists) output.note(`Define more, and a default, in ${config.userFile.path}`);
}

/** A list is still of use without the project's file. */
async function trustedConfig(context: Context): Promise<Config> {
  try {
    return await loadConfig(context.config, context.sessionDirectory);
  } catch (error) {
    if (!(error instanceof ConfigError) || error.code !== "untrusted_file") throw error;
    context.output.note(`Left out: ${error.message}\n${error.hints.next}`);
    return loadConfig(context.config);
  }
}
