import type { Context } from "../context.js";
import { connectUnderContract } from "../lifecycle/contract.js";
import { givenSettings, openSettings } from "../sessions/open-options.js";
import { reportOn, stateReport } from "../sessions/session-report.js";

export function run(context: Context): Promise<number> {
  givenSettings(context);
  return reportOn(
    context,
    async (client, name) => {
      const settings = await openSettings(context, undefined, { name, client });
      const status = await client.sessionStatus(await client.open({ ...settings, name }));
      // A wrong id shows now, and not under the first prompt.
      if (settings.resume === undefined || status.state !== "parked") return stateReport(status);
      return stateReport(await client.restartSession(status, { env: settings.env, mcpServers: settings.mcpServers }));
    },
    connectUnderContract,
  );
}
