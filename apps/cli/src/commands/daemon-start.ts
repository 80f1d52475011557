import type { Context } from "../context.js";
import { daemonText } from "../output/daemon-text.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "daemon start",
  args: [],
  options: {},
  summary: "Start the daemon in the background, if none runs",
  examples: [],
  localOnly: false,
  run,
});

export async function run(context: Context): Promise<void> {
  const status = await (await context.connect()).daemonStatus();
  context.output.result(status, daemonText(status));
}
