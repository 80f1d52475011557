import { BUDGET_OPTIONS, OPEN_OPTIONS, sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { runTurn } from "../sessions/run-turn.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "prompt",
  args: ["TEXT..."],
  options: sharedOptions(
    "session",
    ...OPEN_OPTIONS,
    ...BUDGET_OPTIONS,
    "file",
    "prompt-file",
    "stdin",
    "format",
    "from",
    "id",
    "interrupt",
    "no-wait",
    "timeout",
  ),
  summary: "Run one turn, opening the session if it is new. A TEXT of - reads stdin",
  examples: ["-s fix --agent opencode 'Why does the build fail?'", "-s fix --no-wait --approve reads - < task.md"],
  localOnly: false,
  run,
});

function run(context: Context): Promise<void> {
  const { session, from } = context.options;
  return runTurn(context, context.sessionName(session ?? (from === undefined ? undefined : `${from}-next`)));
}
