import { sharedOptions } from "../command-line/options.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "agents check",
  args: ["AGENT"],
  options: sharedOptions("cwd", "start-timeout", "no-project"),
  summary: "Show an agent's version, its login and what it offers. It sends no prompt",
  examples: ["codex"],
  localOnly: true,
  // Help and completions load every command, and must not wait for the ACP library.
  run: async (context) => (await import("./agents/check.js")).check(context),
});
