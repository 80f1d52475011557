import { BUDGET_OPTIONS, OPEN_OPTIONS, sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { runTurn } from "../sessions/run-turn.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "exec",
  args: ["TEXT..."],
  options: sharedOptions(
    ...OPEN_OPTIONS,
    ...BUDGET_OPTIONS,
    "file",
    "prompt-file",
    "stdin",
    "format",
    "ephemeral",
    "timeout",
  ),
  summary: "Run one turn in a session that ends with the command",
  examples: ["--agent opencode --approve reads 'Review the last commit'"],
  localOnly: false,
  run,
});

async function run(context: Context): Promise<void> {
  if (context.options.ephemeral) await (await import("../ephemeral.js")).enterTemporaryHome(context);
  return runTurn(context, undefined);
}
