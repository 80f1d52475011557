import type { Context } from "../context.js";

export async function run(context: Context): Promise<void> {
  const session = context.sessionName(context.args[0]);
  await (await context.connect()).removeSession(session);
  context.output.result({ session, removed: true }, `${session}: removed`);
}
