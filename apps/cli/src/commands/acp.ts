import { OPEN_OPTIONS, sharedOptions } from "../command-line/options.js";
import { parseRules } from "../command-line/values.js";
import type { Context } from "../context.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "acp",
  args: [],
  // An editor opens many sessions, and names each one's directory itself.
  options: {
    ...sharedOptions(...OPEN_OPTIONS.filter((name) => name !== "cwd")),
    login: { type: "boolean", help: "Run the agent's own login instead, as an editor does in its terminal" },
  },
  summary: "Be an ACP agent on stdio for an editor, with sessions that outlive it",
  examples: ["--agent opencode"],
  localOnly: true,
  run,
});

/** Help and completions load every command, and must not wait for the ACP library. */
async function run(context: Context<{ login?: true }>): Promise<void> {
  parseRules(context.options);
  if (context.options.login) await (await import("./agents/log-in.js")).logIn(context, context.options.agent);
  else await (await import("./acp/serve.js")).serve(context);
}
