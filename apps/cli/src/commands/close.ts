import type { Context } from "../context.js";
import { connectUnderContract } from "../lifecycle/contract.js";
import { reportOn, stateReport } from "../sessions/session-report.js";

export function run(context: Context): Promise<number> {
  return reportOn(context, (client, name) => client.closeSession(name).then(stateReport), connectUnderContract);
}
