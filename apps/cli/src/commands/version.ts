import { readFileSync } from "node:fs";
import { LIFECYCLE_CONTRACT } from "@holdfast/agent-connection";
import type { Context } from "../context.js";

export async function run({ output, programUrl }: Context): Promise<void> {
  const { version } = JSON.parse(readFileSync(new URL("../package.json", programUrl), "utf8"));
  output.result({ version, lifecycleContract: LIFECYCLE_CONTRACT }, version);
}
