import { formatCursor } from "../command-line/cursor.js";
import type { OptionSpecs, OptionValues } from "../command-line/options.js";
import type { Context } from "../context.js";
import { usageError } from "../failure.js";
import { age, label } from "../output/status-text.js";
import { oneLine } from "../output/text.js";
import { defineCommand } from "./command.js";

const OPTIONS = {
  limit: { type: "string", value: "N", help: "Show at most this many turns (default: 100)" },
} as const satisfies OptionSpecs;

type Own = OptionValues<typeof OPTIONS>;

export const command = defineCommand({
  name: "search",
  args: ["TEXT..."],
  options: OPTIONS,
  summary: "Find turns in all sessions by their text, but not by tools' output",
  examples: ["'flaky test'"],
  localOnly: false,
  run,
});

const PROMPT_LENGTH = 60;
const MAX_TEXT_LENGTH = 128;
const MAX_LIMIT = 10_000;

async function run(context: Context<Own>): Promise<void> {
  const { output, options } = context;
  const text = context.args.join(" ");
  if (text.trim() === "" || text.length > MAX_TEXT_LENGTH)
    throw usageError(`search takes a TEXT of 1 to ${MAX_TEXT_LENGTH} characters.`);
  const limit = options.limit === undefined ? undefined : Number(options.limit);
  if (limit !== undefined && !(Number.isInteger(limit) && limit >= 1 && limit <= MAX_LIMIT))
    throw usageError(`--limit takes a whole number from 1 to ${MAX_LIMIT}, not: ${options.limit}`);

  const { matches, more, skipped = [] } = await (await context.connect()).search(text, { limit });
  for (const match of matches) {
    const session = label(match);
    const cursor = formatCursor(match.cursor);
    const prompt = match.prompt.length > PROMPT_LENGTH ? `${match.prompt.slice(0, PROMPT_LENGTH)}…` : match.prompt;
    const lines = [`${session}  ${age(match.at)} ago  --since ${cursor}`, `  > ${prompt}`, `  ${match.excerpt.trim()}`];
    output.result({ session, ...match, cursor }, lines.map(oneLine).join("\n"));
  }
  for (const session of skipped) {
    output.note(
      `Skipped a part of ${label(session)}, whose log could not be read. Check the store with holdfast health.`,
    );
  }
  if (matches.length === 0) output.note(`No ${skipped.length > 0 ? "other " : ""}turn has that text.`);
  if (more) output.note("There are more. Narrow the text, or raise --limit.");
}
