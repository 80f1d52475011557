import type { Context } from "../context.js";
import { openSettings } from "../open-options.js";
import { rawClient } from "../raw-client.js";
import { stateLine } from "../status-text.js";

export async function run(context: Context): Promise<void> {
  const settings = { name: context.sessionName(context.args[0]), ...openSettings(context.options) };
  const { session } = await (await rawClient(context)).call({ type: "open_session", ...settings });
  context.output.result(session, stateLine(session));
}
