import { formatCursor } from "../command-line/cursor.js";
import { parseNote } from "../command-line/values.js";
import type { Context } from "../context.js";
import { connectUnderContract } from "../lifecycle/contract.js";
import { checkpointText } from "../output/event-text.js";

export async function run(context: Context): Promise<void> {
  const session = context.sessionName(context.args[0]);
  const note = parseNote(context.args.slice(1));
  const checkpoint = await (await connectUnderContract(context)).checkpoint(session, { note });
  const cursor = formatCursor(checkpoint.cursor);
  context.output.result(
    { session, ...checkpoint, cursor },
    `${session}: checkpoint at ${cursor}, ${checkpointText(checkpoint)}`,
  );
}
