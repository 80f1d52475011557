import type { MergeResult } from "@holdfast/agent-connection";
import { sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { CliError } from "../failure.js";
import { eventResultText, withPaths } from "../output/changes-text.js";
import { refuse } from "../output/refusal.js";
import { sessionArgument } from "../output/text.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "merge",
  args: ["NAME"],
  options: sharedOptions("session"),
  summary: "Commit what is left in a session's worktree, and merge its branch",
  examples: ["fix"],
  localOnly: false,
  run,
});

async function run(context: Context): Promise<void> {
  const { output } = context;
  const session = context.sessionName(context.args[0]);
  const name = sessionArgument(session);
  const result = await (await context.connect()).merge(session);
  if (result.status === "refused") refuse(output, { session, ...result }, refusal(result, name));
  output.result({ session, ...result }, eventResultText({ type: "worktree_merge", result }));
  if (!output.json) output.note(`When you are done with the session and its worktree: holdfast discard ${name}`);
}

function refusal({ detail, files }: MergeResult, name: string): CliError {
  return new CliError("merge_refused", "Nothing was merged.", {
    detail: withPaths(detail, files),
    next: `Then try again with: holdfast merge ${name}`,
  });
}
