import type { OpenOptions } from "@holdfast/agent-connection";
import { parseAgent } from "./agent-command.js";
import type { Context } from "./context.js";
import { parseDurationMs, parsePolicy } from "./values.js";

/** All that the options and the config say for a new session. `cwd` is its directory, if a caller knows better. */
export async function openSettings(context: Context, cwd?: string): Promise<OpenOptions> {
  const { options } = context;
  return {
    // With --host, paths are on the other machine.
    cwd: context.directory(cwd),
    agent: options.agent === undefined ? undefined : parseAgent(options.agent, (path) => context.directory(path)),
    approve: parsePolicy(options.approve),
    startTimeoutMs: parseDurationMs("start-timeout", options["start-timeout"]),
  };
}
