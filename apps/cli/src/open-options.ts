import { resolve } from "node:path";
import type { OpenOptions } from "@holdfast/agent-connection";
import { parseAgent } from "./agent-command.js";
import type { Context } from "./context.js";
import { currentDirectory, parseDurationMs, parsePolicy } from "./values.js";

/** All that the options and the config say for a new session. `cwd` is its directory, if a caller knows better. */
export async function openSettings({ options }: Context, cwd?: string): Promise<OpenOptions> {
  return {
    cwd: cwd === undefined ? currentDirectory() : resolve(cwd),
    agent: options.agent === undefined ? undefined : parseAgent(options.agent),
    approve: parsePolicy(options.approve),
    startTimeoutMs: parseDurationMs("start-timeout", options["start-timeout"]),
  };
}
