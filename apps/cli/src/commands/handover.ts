import { sharedOptions } from "../command-line/options.js";
import { parseNote } from "../command-line/values.js";
import type { Context } from "../context.js";
import { connectUnderContract } from "../lifecycle/contract.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "handover",
  args: ["[NAME]", "[NOTE...]"],
  options: sharedOptions("session"),
  summary: "Record and print a brief for whoever goes on",
  examples: ["fix 'Only the docs are left'"],
  localOnly: false,
  run,
});

async function run(context: Context): Promise<void> {
  const session = context.sessionName(context.args[0]);
  const note = parseNote(context.args.slice(1));
  const handover = await (await connectUnderContract(context)).handover(session, { note });
  context.output.result({ session, ...handover }, handover.brief);
}
