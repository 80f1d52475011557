import { parseNote } from "../command-line/values.js";
import type { Context } from "../context.js";
import { connectUnderContract } from "../lifecycle/contract.js";

export async function run(context: Context): Promise<void> {
  const session = context.sessionName(context.args[0]);
  const note = parseNote(context.args.slice(1));
  const handover = await (await connectUnderContract(context)).handover(session, { note });
  context.output.result({ session, ...handover }, handover.brief);
}
