import { parseCursor } from "../command-line/cursor.js";
import { LOG_FORMATS, type OptionSpecs, type OptionValues, sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { usageError } from "../failure.js";
import { jsonLines } from "../output/json-lines.js";
import { printLog } from "../sessions/print-transcript.js";
import { defineCommand } from "./command.js";

const OPTIONS = {
  ...sharedOptions("session"),
  follow: { type: "boolean", short: "f", help: "Go on with new events until the session closes" },
  since: { type: "string", value: "CURSOR", help: "Begin after this cursor, from a line of --json" },
  format: { type: "string", value: "FORMAT", help: "text (the default), markdown or jsonl" },
} as const satisfies OptionSpecs;

type Own = OptionValues<typeof OPTIONS>;

export const command = defineCommand({
  name: "log",
  args: ["[NAME]"],
  options: OPTIONS,
  summary: "Print a session's log, or export it as Markdown or JSON lines",
  examples: ["fix --follow", "fix --format markdown > fix.md", "fix --format jsonl > fix.jsonl"],
  localOnly: false,
  run,
});

async function run(context: Context<Own>): Promise<void> {
  const { options, output } = context;
  const name = context.sessionName(context.args[0]);
  const after = parseCursor(options.since);
  const format = parseFormat(context);
  const client = await context.connect();
  const range = { after, follow: options.follow };
  if (format === "jsonl") {
    for await (const record of client.readLog(name, range)) {
      output.write(jsonLines(record, record.at));
      await output.drained();
    }
    return;
  }
  const status = await client.sessionStatus(name);
  if (format === "text") return printLog(context, client, status, range);

  const markdown = new (await import("../output/markdown.js")).Markdown(status, (text) => output.write(text));
  try {
    for await (const item of client.transcript(status, range)) {
      markdown.add(item);
      await output.drained();
    }
  } finally {
    markdown.end();
  }
}

function parseFormat({ options, output }: Context<Own>): string {
  const format = options.format === "md" ? "markdown" : (options.format ?? "text");
  if (!LOG_FORMATS.includes(format))
    throw usageError(`--format takes one of ${LOG_FORMATS.join(", ")}, not: ${format}`);
  if (output.json && format === "markdown") throw usageError("Choose one of --json and --format markdown.");
  return format;
}
