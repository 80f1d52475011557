import { serveBridge } from "@holdfast/agent-connection";
import type { Context } from "../context.js";
import { usageError } from "../failure.js";

export async function run({ daemonOptions, options }: Context): Promise<void> {
  if (process.stdin.isTTY) {
    throw usageError("bridge is for programs, and a terminal would garble its wire.", "See --host, or use ssh -T.");
  }
  await serveBridge({ ...daemonOptions, start: !options["no-start"], input: process.stdin, output: process.stdout });
}
