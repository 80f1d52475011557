import type { Context } from "../context.js";
import { startOptions } from "../sessions/launch.js";
import { reportOn } from "../sessions/session-report.js";

export function run(context: Context): Promise<void> {
  return reportOn(context, async (client, name) => {
    const status = await client.sessionStatus(name);
    return client.restartSession(status, { fresh: context.options.fresh, ...(await startOptions(context, status)) });
  });
}
