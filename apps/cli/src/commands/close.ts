import { sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { connectUnderContract } from "../lifecycle/contract.js";
import { reportOn, stateReport } from "../sessions/session-report.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "close",
  args: ["NAME..."],
  options: sharedOptions("session"),
  summary: "End sessions and their agents. Their logs stay",
  examples: ["fix docs"],
  localOnly: false,
  run,
});

function run(context: Context): Promise<number> {
  return reportOn(context, (client, name) => client.closeSession(name).then(stateReport), connectUnderContract);
}
