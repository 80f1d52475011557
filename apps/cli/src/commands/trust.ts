import { revokeTrust, trustFile } from "@holdfast/config";
import { type OptionSpecs, type OptionValues, sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { defineCommand } from "./command.js";

const OPTIONS = {
  ...sharedOptions("cwd"),
  revoke: { type: "boolean", help: "Take the consent back" },
} as const satisfies OptionSpecs;

type Own = OptionValues<typeof OPTIONS>;

export const command = defineCommand({
  name: "trust",
  args: ["[FILE]"],
  options: OPTIONS,
  summary: "Consent to the project's config, or to a file of MCP servers, as it is now",
  examples: [],
  localOnly: true,
  run,
});

async function run(context: Context<Own>): Promise<void> {
  const { args, config, options, output } = context;
  const path = args[0] ?? context.sessionDirectory;
  if (options.revoke) {
    const file = await revokeTrust(config, path);
    return output.result({ file, trusted: false }, `Not trusted: ${file}`);
  }
  for (const { file, allows } of await trustFile(config, path)) {
    output.result({ file, trusted: true, allows }, [`Trusted until it changes: ${file}`, ...allows].join("\n  "));
  }
}
