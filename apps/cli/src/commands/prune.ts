import { parseDuration } from "@holdfast/config";
import type { OptionSpecs, OptionValues } from "../command-line/options.js";
import type { Context } from "../context.js";
import { usageError } from "../failure.js";
import { sizeText } from "../output/size-text.js";
import { label } from "../output/status-text.js";
import { table } from "../output/table.js";
import { defineCommand } from "./command.js";

const OPTIONS = {
  "older-than": { type: "string", value: "AGE", help: "Closed at least this long ago, such as 12h, 30d or 8w" },
  "dry-run": { type: "boolean", help: "Only list what would be deleted" },
} as const satisfies OptionSpecs;

type Own = OptionValues<typeof OPTIONS>;

export const command = defineCommand({
  name: "prune",
  args: [],
  options: OPTIONS,
  summary: "Delete sessions that were closed long ago, and free their disk space",
  examples: ["--older-than 30d --dry-run", "--older-than 30d"],
  localOnly: false,
  run,
});

async function run(context: Context<Own>): Promise<void> {
  const { options, output } = context;
  const dryRun = options["dry-run"] === true;
  const olderThanMs = parseAge(options["older-than"]);
  const result = await (await context.connect()).prune({ olderThanMs, dryRun });
  const { sessions, freedBytes, reusableBytes, kept = [] } = result;
  const count = `${sessions.length} closed session${sessions.length === 1 ? "" : "s"}`;
  const list = table(sessions.map((session) => [label(session), sizeText(session.bytes)]));
  const total = dryRun
    ? `Would delete ${count}, with ${sizeText(freedBytes)} of logs.`
    : `Deleted ${count}, and freed ${sizeText(freedBytes)}.`;
  const none = "No session has been closed for that long. Only closed ones are pruned: holdfast close NAME";
  const keeping = kept.map(
    (each) => `${dryRun ? "Would keep" : "Kept"} ${label(each)}, with ${each.path}. ${each.detail}`,
  );
  const lines = [...(sessions.length > 0 ? [list, total] : []), ...keeping];
  output.result({ dryRun, ...result }, lines.join("\n") || none);
  if (reusableBytes) {
    output.note(
      `${sizeText(reusableBytes)} inside the store is free, and will be reused. A store from 0.2.0 gives space back only after one conversion, which the daemon makes when it is idle and the disk has room for a copy.`,
    );
  }
}

/** A bare number is refused: whoever meant days must not lose all but the last seconds. */
function parseAge(text: string | undefined): number {
  const ms = parseDuration(text ?? "", { needsUnit: true });
  if (ms !== undefined) return ms;
  const problem = text === undefined ? "prune needs --older-than AGE." : `--older-than takes an age, not: ${text}`;
  throw usageError(problem, "An age is a number and one of s, m, h, d or w, such as 30d.");
}
