import { readFileSync } from "node:fs";
import { LIFECYCLE_CONTRACT } from "@holdfast/agent-connection";
import type { Context } from "../context.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "version",
  args: [],
  options: {},
  summary: "Show the version, and with --json the lifecycle contract",
  examples: [],
  localOnly: true,
  run,
});

async function run({ output, programUrl }: Context): Promise<void> {
  const { version } = JSON.parse(readFileSync(new URL("../package.json", programUrl), "utf8"));
  output.result({ version, lifecycleContract: LIFECYCLE_CONTRACT }, version);
}
