import type { Context } from "../context.js";
import { statusText } from "../output/status-text.js";

export async function run(context: Context): Promise<void> {
  const name = context.sessionName(context.args[0]);
  const status = await (await context.connect()).sessionStatus(name);
  context.output.result(status, statusText(status));
}
