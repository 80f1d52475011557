import { serveBridge } from "@holdfast/agent-connection";
import type { OptionSpecs, OptionValues } from "../command-line/options.js";
import type { Context } from "../context.js";
import { usageError } from "../failure.js";
import { defineCommand } from "./command.js";

const OPTIONS = {
  "no-start": { type: "boolean", help: "Fail if no daemon runs, and start none" },
} as const satisfies OptionSpecs;

type Own = OptionValues<typeof OPTIONS>;

export const command = defineCommand({
  name: "bridge",
  args: [],
  options: OPTIONS,
  summary: "Carry the daemon's wire on stdin and stdout, for --host and the SDK",
  examples: [],
  localOnly: true,
  run,
});

async function run({ daemonOptions, options }: Context<Own>): Promise<void> {
  if (process.stdin.isTTY) {
    throw usageError("bridge is for programs, and a terminal would garble its wire.", "See --host, or use ssh -T.");
  }
  await serveBridge({ ...daemonOptions, start: !options["no-start"], input: process.stdin, output: process.stdout });
}
