import { parseCursor } from "../command-line/cursor.js";
import { LOG_FORMATS } from "../command-line/options.js";
import type { Context } from "../context.js";
import { usageError } from "../failure.js";
import { showEvents } from "../output/show-events.js";
import { jsonLines } from "../output/transcript.js";

export async function run(context: Context): Promise<void> {
  const { options, output } = context;
  const name = context.sessionName(context.args[0]);
  const after = parseCursor(options.since);
  const format = parseFormat(context);
  const client = await context.connect();
  const records = client.readLog(name, { after, follow: options.follow });
  if (format === "text") return void (await showEvents(context, name, records, "log"));

  const markdown = format === "markdown" ? new (await import("../output/markdown.js")).Markdown() : undefined;
  if (markdown) output.write(markdown.heading(await client.sessionStatus(name)));
  for await (const record of records) {
    output.write(markdown ? markdown.add(record) : jsonLines(record));
    await output.drained();
  }
  if (markdown) output.write(markdown.end());
}

function parseFormat({ options, output }: Context): string {
  const format = options.format === "md" ? "markdown" : (options.format ?? "text");
  if (!LOG_FORMATS.includes(format))
    throw usageError(`--format takes one of ${LOG_FORMATS.join(", ")}, not: ${format}`);
  if (output.json && format === "markdown") throw usageError("Choose one of --json and --format markdown.");
  return format;
}
