import type { Context } from "../context.js";
import { connectUnderContract } from "../lifecycle/contract.js";
import { reportOn } from "../sessions/session-report.js";

export function run(context: Context): Promise<void> {
  return reportOn(context, (client, name) => client.closeSession(name), connectUnderContract);
}
