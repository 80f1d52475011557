import { sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { reportOn } from "../sessions/session-report.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "rm",
  args: ["NAME..."],
  options: sharedOptions("session"),
  summary: "Delete sessions that have no agent, with their logs",
  examples: ["fix docs"],
  localOnly: false,
  run,
});

function run(context: Context): Promise<number> {
  return reportOn(context, async (client, session) => {
    await client.removeSession(session);
    return { value: { session, removed: true }, text: `${session}: removed` };
  });
}
