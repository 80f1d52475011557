import { sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { statusText } from "../output/status-text.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "status",
  args: ["[NAME]"],
  options: sharedOptions("session"),
  summary: "Show a session's state, and what it waits for",
  examples: ["fix --json"],
  localOnly: false,
  run,
});

async function run(context: Context): Promise<void> {
  const name = context.sessionName(context.args[0]);
  const status = await (await context.connect()).sessionStatus(name);
  context.output.result(status, statusText(status));
}
