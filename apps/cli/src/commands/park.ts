import type { Context } from "../context.js";
import { reportOn, stateReport } from "../sessions/session-report.js";

export function run(context: Context): Promise<number> {
  return reportOn(context, (client, name) => client.parkSession(name).then(stateReport));
}
