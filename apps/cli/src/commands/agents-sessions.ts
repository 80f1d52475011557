import { sharedOptions } from "../command-line/options.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "agents sessions",
  args: ["AGENT"],
  options: {
    all: { type: "boolean", help: "List those of every directory" },
    ...sharedOptions("cwd", "start-timeout", "no-project"),
  },
  summary: "List an agent's own sessions in this directory, for --resume",
  examples: ["claude", "codex --all"],
  localOnly: true,
  // Help and completions load every command, and must not wait for the ACP library.
  run: async (context) => (await import("./agents/sessions.js")).listOwnSessions(context),
});
