import type { DiscardResult } from "@holdfast/agent-connection";
import { type OptionSpecs, type OptionValues, sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { CliError } from "../failure.js";
import { connectUnderContract } from "../lifecycle/contract.js";
import { eventResultText, withPaths } from "../output/changes-text.js";
import { refuse } from "../output/refusal.js";
import { sessionArgument } from "../output/text.js";
import { defineCommand } from "./command.js";

const OPTIONS = {
  ...sharedOptions("session"),
  force: { type: "boolean", help: "Delete work that is not merged" },
} as const satisfies OptionSpecs;

type Own = OptionValues<typeof OPTIONS>;

export const command = defineCommand({
  name: "discard",
  args: ["NAME"],
  options: OPTIONS,
  summary: "Close a session, and remove its worktree and branch",
  examples: ["fix", "experiment --force"],
  localOnly: false,
  run,
});

async function run(context: Context<Own>): Promise<void> {
  const { options, output } = context;
  const session = context.sessionName(context.args[0]);
  const result = await (await connectUnderContract(context)).discard(session, { force: options.force });
  if (result.status === "refused") refuse(output, { session, ...result }, refusal(result, sessionArgument(session)));
  output.result({ session, ...result }, eventResultText({ type: "worktree_discard", result }));
}

function refusal({ cause, detail, files }: DiscardResult, name: string): CliError {
  const next =
    cause === "unmerged"
      ? `Keep the work with: holdfast merge ${name}\nOr delete it with: holdfast discard ${name} --force`
      : `Then try again with: holdfast discard ${name}`;
  return new CliError("discard_refused", "The worktree and its branch are kept.", {
    detail: withPaths(detail, files),
    next,
  });
}
