import { formatCursor } from "../command-line/cursor.js";
import { sharedOptions } from "../command-line/options.js";
import { parseNote } from "../command-line/values.js";
import type { Context } from "../context.js";
import { connectUnderContract } from "../lifecycle/contract.js";
import { checkpointText } from "../output/item-text.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "checkpoint",
  args: ["[NAME]", "[NOTE...]"],
  options: sharedOptions("session"),
  summary: "Mark this place, with the directory's git head and changed files",
  examples: ["fix 'The parser is done'"],
  localOnly: false,
  run,
});

async function run(context: Context): Promise<void> {
  const session = context.sessionName(context.args[0]);
  const note = parseNote(context.args.slice(1));
  const checkpoint = await (await connectUnderContract(context)).checkpoint(session, { note });
  const cursor = formatCursor(checkpoint.cursor);
  context.output.result(
    { session, ...checkpoint, cursor },
    `${session}: checkpoint at ${cursor}, ${checkpointText(checkpoint)}`,
  );
}
