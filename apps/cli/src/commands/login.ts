import { sharedOptions } from "../command-line/options.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "login",
  args: ["AGENT"],
  options: {
    method: { type: "string", value: "ID", help: "One of the login methods that holdfast agents check lists" },
    ...sharedOptions("cwd", "start-timeout", "no-project"),
  },
  summary: "Run an agent's own login in this terminal",
  examples: ["claude", "codex --method chat-gpt"],
  localOnly: true,
  // Help and completions load every command, and must not wait for the ACP library.
  run: async (context) => (await import("./agents/log-in.js")).logIn(context, context.args[0], context.options.method),
});
