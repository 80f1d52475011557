import type { Context } from "../context.js";
import { daemonText } from "../output/daemon-text.js";

export async function run(context: Context): Promise<void> {
  const status = await (await context.connect()).daemonStatus();
  context.output.result(status, daemonText(status));
}
