import type { Context } from "../context.js";
import { usageError } from "../failure.js";
import { sizeText } from "../output/size-text.js";
import { label } from "../output/status-text.js";
import { table } from "../output/table.js";

const UNIT_MS: Readonly<Record<string, number>> = { s: 1e3, m: 6e4, h: 3.6e6, d: 8.64e7, w: 6.048e8 };

export async function run(context: Context): Promise<void> {
  const { options, output } = context;
  const dryRun = options["dry-run"] === true;
  const olderThanMs = parseAge(options["older-than"]);
  const result = await (await context.connect()).prune({ olderThanMs, dryRun });
  const { sessions, freedBytes } = result;
  const count = `${sessions.length} closed session${sessions.length === 1 ? "" : "s"}`;
  const list = table(sessions.map((session) => [label(session), sizeText(session.bytes)]));
  const total = dryRun
    ? `Would delete ${count}, with ${sizeText(freedBytes)} of logs.`
    : `Deleted ${count}, and freed ${sizeText(freedBytes)}.`;
  const none = "No session has been closed for that long. Only closed ones are pruned: holdfast close NAME";
  output.result({ dryRun, ...result }, sessions.length > 0 ? `${list}\n${total}` : none);
}

/** A bare number is refused: whoever meant days must not lose all but the last seconds. */
function parseAge(text: string | undefined): number {
  const [, amount, unit = ""] = /^(\d{1,6}(?:\.\d+)?)([smhdw])$/.exec(text === "0" ? "0s" : (text ?? "")) ?? [];
  const unitMs = UNIT_MS[unit];
  if (unitMs) return Math.round(Number(amount) * unitMs);
  const problem = text === undefined ? "prune needs --older-than AGE." : `--older-than takes an age, not: ${text}`;
  throw usageError(problem, "An age is a number and one of s, m, h, d or w, such as 30d.");
}
