import type { Context } from "../context.js";
import { connectUnderContract } from "../lifecycle/contract.js";
import { openSettings } from "../open-options.js";
import { reportOn } from "../session-report.js";

export function run(context: Context): Promise<void> {
  const settings = openSettings(context.options);
  return reportOn(
    context,
    async (client, name) => client.sessionStatus(await client.open({ ...settings, name })),
    connectUnderContract,
  );
}
