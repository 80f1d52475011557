import type { UndoResult } from "@holdfast/agent-connection";
import { type OptionSpecs, type OptionValues, sharedOptions } from "../command-line/options.js";
import { parseTurn } from "../command-line/values.js";
import type { Context } from "../context.js";
import { CliError } from "../failure.js";
import { eventResultText, withPaths } from "../output/changes-text.js";
import { refuse } from "../output/refusal.js";
import { sessionArgument } from "../output/text.js";
import { defineCommand } from "./command.js";

const OPTIONS = {
  ...sharedOptions("session"),
  turn: { type: "string", value: "N", help: "This turn, as log numbers them (default: the last that changed files)" },
  force: { type: "boolean", help: "Go on if files have changed since, or the turn was shared" },
  redo: { type: "boolean", help: "Bring back what an undo replaced" },
} as const satisfies OptionSpecs;

type Own = OptionValues<typeof OPTIONS>;

export const command = defineCommand({
  name: "undo",
  args: ["[NAME]"],
  options: OPTIONS,
  summary: "Take back a turn's changes to files",
  examples: ["fix", "fix --turn 2", "fix --redo"],
  localOnly: false,
  run,
});

async function run(context: Context<Own>): Promise<void> {
  const { options, output } = context;
  const { force, redo } = options;
  const session = context.sessionName(context.args[0]);
  const turn = parseTurn(options.turn);
  const result = await (await context.connect()).undo(session, { turn, force, redo });
  const { action, status, obstacles } = result;
  const name = sessionArgument(session);
  if (status === "refused") {
    const detail = obstacles.map((each) => withPaths(each.detail, each.paths, each.totalPaths)).join("\n");
    const why = { detail, next: nextStep(name, result) };
    refuse(output, { session, ...result }, new CliError(`${action}_refused`, "No file was changed.", why));
  }
  output.result({ session, ...result }, eventResultText({ type: "turn_undone", ...result }));
  if (status === "incomplete") {
    throw new CliError(`${action}_incomplete`, `The ${action} left some files as they were.`, {
      next: `Remove the cause, and run: ${commandLine(name, result.turn, redo)}`,
    });
  }
  if (!output.json) output.note(`Reverse this with: ${commandLine(name, result.turn, !redo)}`);
}

function commandLine(name: string, turn: number | null, isRedo: boolean | undefined): string {
  return `holdfast undo ${name}${turn === null ? "" : ` --turn ${turn}`}${isRedo ? " --redo" : ""}`;
}

function nextStep(name: string, { action, turn, obstacles }: UndoResult): string | undefined {
  const causes = obstacles.map(({ cause }) => cause);
  if (causes.includes("turn_running")) return "Try again once it has ended. See who is working with: holdfast ls";
  if (obstacles.every(({ forcible }) => forcible))
    return `To go on, and save what is replaced: ${commandLine(name, turn, action === "redo")} --force`;
  return causes.includes("not_recorded") ? undefined : `See the turns and their changes with: holdfast log ${name}`;
}
