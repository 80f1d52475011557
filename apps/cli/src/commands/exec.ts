import type { Context } from "../context.js";
import { runTurn } from "../sessions/run-turn.js";

export function run(context: Context): Promise<void> {
  return runTurn(context, undefined);
}
