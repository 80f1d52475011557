import type { Context } from "../context.js";
import { stateLine } from "../status-text.js";

export async function run(context: Context): Promise<void> {
  const name = context.sessionName(context.args[0]);
  const status = await (await context.connect()).closeSession(name);
  context.output.result(status, stateLine(status));
}
