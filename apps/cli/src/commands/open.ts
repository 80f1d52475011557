import type { Context } from "../context.js";
import { connectUnderContract } from "../lifecycle/contract.js";
import { openSettings } from "../open-options.js";
import { reportOn } from "../session-report.js";

export async function run(context: Context): Promise<void> {
  const settings = await openSettings(context);
  return reportOn(
    context,
    async (client, name) => client.sessionStatus(await client.open({ ...settings, name })),
    connectUnderContract,
  );
}
