import type { Context } from "../context.js";
import { formatCursor } from "../cursor.js";
import { connectUnderContract } from "../lifecycle/contract.js";
import { checkpointText } from "../status-text.js";
import { parseNote } from "../values.js";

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
