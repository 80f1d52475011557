import type { Context } from "../context.js";
import { defineCommand } from "./command.js";
import { run as report } from "./daemon-start.js";

export const command = defineCommand({
  name: "daemon status",
  args: [],
  options: {},
  summary: "Show the daemon, without starting one",
  examples: [],
  localOnly: false,
  run,
});

async function run(context: Context): Promise<void> {
  await context.connect({ start: false });
  await report(context);
}
