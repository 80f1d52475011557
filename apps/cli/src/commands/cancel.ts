import { sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { label } from "../output/status-text.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "cancel",
  args: ["[NAME]"],
  options: sharedOptions("session"),
  summary: "Cancel the running turn",
  examples: ["fix"],
  localOnly: false,
  run,
});

async function run(context: Context): Promise<void> {
  const name = context.sessionName(context.args[0]);
  const client = await context.connect();
  const status = await client.sessionStatus(name);
  const cancelled = status.state === "busy" || status.queuedPrompts > 0 || status.permissions.length > 0;
  if (cancelled) await client.cancelTurn(status);
  const session = label(status);
  context.output.result({ session, cancelled }, `${session}: ${cancelled ? "cancel sent" : "nothing to cancel"}`);
}
