import { OPEN_OPTIONS, sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "acp",
  args: [],
  // An editor opens many sessions, and names each one's directory itself.
  options: sharedOptions(...OPEN_OPTIONS.filter((name) => name !== "cwd")),
  summary: "Be an ACP agent on stdio for an editor, with sessions that outlive it",
  examples: ["--agent opencode"],
  localOnly: true,
  run,
});

/** Help and completions load every command, and must not wait for the ACP library. */
async function run(context: Context): Promise<void> {
  await (await import("./acp/serve.js")).serve(context);
}
