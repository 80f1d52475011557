import type { Context } from "../context.js";
import { runTurn } from "../sessions/run-turn.js";

export function run(context: Context): Promise<void> {
  const { session, from } = context.options;
  return runTurn(context, context.sessionName(session ?? (from === undefined ? undefined : `${from}-next`)));
}
