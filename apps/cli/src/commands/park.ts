import { sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { reportOn, stateReport } from "../sessions/session-report.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "park",
  args: ["[NAME...]"],
  options: sharedOptions("session"),
  summary: "Stop agents that can restore. A session's next prompt restores it",
  examples: ["fix"],
  localOnly: false,
  run,
});

function run(context: Context): Promise<number> {
  return reportOn(context, (client, name) => client.parkSession(name).then(stateReport));
}
