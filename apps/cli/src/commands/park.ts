import type { Context } from "../context.js";
import { reportOn } from "../sessions/session-report.js";

export function run(context: Context): Promise<void> {
  return reportOn(context, (client, name) => client.parkSession(name));
}
