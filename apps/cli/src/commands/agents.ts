import { join } from "node:path";
import { formatAgent } from "../command-line/agent-command.js";
import { sharedOptions } from "../command-line/options.js";
import { installCommandOf, SHELL_AGENT } from "../config/built-in-agents.js";
import type { Config } from "../config/config-file.js";
import { findProgram } from "../config/find-program.js";
import { loadConfig, loadUserConfig } from "../config/load.js";
import { findUserConfig, userConfigDirectory } from "../config/locations.js";
import type { Context } from "../context.js";
import { CliError } from "../failure.js";
import { table } from "../output/table.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "agents",
  args: [],
  options: sharedOptions("cwd", "no-project"),
  summary: "List the agents that --agent can name, and how to install them",
  examples: [],
  localOnly: true,
  run,
});

async function run(context: Context): Promise<void> {
  const { output } = context;
  const { agents, defaults } = await trustedConfig(context);
  const { agent: chosen = SHELL_AGENT } = defaults;
  const others = [...agents].map(([name, { command, args, env, unset, settings, file = null }]) => {
    const installed = findProgram(command, pathIn(env)) !== undefined;
    const install = installCommandOf(command) ?? null;
    return {
      name,
      command,
      args,
      installed,
      install,
      file,
      env: [...env.keys()],
      unset,
      settings,
      default: name === chosen,
    };
  });
  if (output.json) {
    output.result({ name: SHELL_AGENT, command: null, args: [], installed: true, default: chosen === SHELL_AGENT }, "");
    for (const agent of others) output.result(agent, "");
    return;
  }
  const label = (name: string): string => (name === chosen ? `${name} (default)` : name);
  const rows = others.map((agent) => {
    const state = agent.installed ? "installed" : ["missing", agent.install].filter(Boolean).join(": ");
    return [label(agent.name), formatAgent(agent), agent.file ? `${state} (${agent.file})` : state];
  });
  output.result({}, table([["NAME", "COMMAND", "STATE"], [label(SHELL_AGENT), "-", "built in"], ...rows]));
  if (!findUserConfig()) output.note(`Define more, and a default, in ${join(userConfigDirectory(), "config.jsonc")}`);
}

/** A list is still of use without the project's file. */
async function trustedConfig(context: Context): Promise<Config> {
  try {
    return await loadConfig(context, context.sessionDirectory);
  } catch (error) {
    if (!(error instanceof CliError) || error.code !== "untrusted_file") throw error;
    context.output.note(`Left out: ${error.message}\n${error.context.next}`);
    return loadUserConfig(context);
  }
}

/** The agent's own `PATH`, if its definition has one that can be worked out here. */
function pathIn(env: ReadonlyMap<string, () => string>): string | undefined {
  try {
    return env.get("PATH")?.();
  } catch {
    return undefined;
  }
}
