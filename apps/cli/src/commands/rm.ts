import type { Context } from "../context.js";
import { reportOn } from "../sessions/session-report.js";

export function run(context: Context): Promise<number> {
  return reportOn(context, async (client, session) => {
    await client.removeSession(session);
    return { value: { session, removed: true }, text: `${session}: removed` };
  });
}
