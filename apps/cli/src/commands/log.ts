import type { Context } from "../context.js";
import { parseCursor } from "../cursor.js";
import { showEvents } from "../show-events.js";

export async function run(context: Context): Promise<void> {
  const { options } = context;
  const name = context.sessionName(context.args[0]);
  const after = parseCursor(options.since);
  await showEvents(context, name, (await context.connect()).readLog(name, { after, follow: options.follow }), "log");
}
