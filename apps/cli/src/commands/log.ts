import type { Context } from "../context.js";
import { parseCursor } from "../cursor.js";
import { Transcript } from "../transcript.js";

export async function run(context: Context): Promise<void> {
  const { options, output } = context;
  const name = context.sessionName(context.args[0]);
  const after = parseCursor(options.since);
  const transcript = new Transcript(output, name, "log");
  for await (const entry of (await context.connect()).readLog(name, { after, follow: options.follow })) {
    transcript.show(entry);
    await output.drained();
  }
}
