import type { ProviderReceipt } from "@holdfast/agent-connection";
import { sharedOptions } from "../command-line/options.js";
import { readStdin } from "../command-line/stdin.js";
import { parseDurationMs } from "../command-line/values.js";
import type { Context } from "../context.js";
import { CliError, describeFailure } from "../failure.js";
import { findEvent, findProvider, type HookKind, hookTimes, type Provider } from "../hooks/providers.js";
import { readPayload } from "../hooks/read-payload.js";
import { checkExecutable, connectToCheckedDaemon } from "../lifecycle/contract.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "hook",
  args: ["PROVIDER", "EVENT"],
  options: sharedOptions("timeout"),
  summary: "Record an event of claude, codex or gemini, from JSON on stdin",
  examples: [],
  localOnly: true,
  run,
});

/** The executable gets less than all of the time, so that its hang is reported as one. */
const EXECUTABLE_SHARE = 0.75;

/** Whatever it throws is journaled, and the command exits 0 with nothing on stdout. */
async function run(context: Context): Promise<void> {
  const { args, options, output } = context;
  const provider = findProvider(args[0]);
  const kind = findEvent(provider, args[1]);
  const deadlineMs = parseDurationMs("timeout", options.timeout) ?? hookTimes(kind).deadlineMs;
  const givenUp = new Promise<never>((_, reject) => {
    const next = "The event may not have been recorded. Check the daemon with: holdfast health";
    const giveUp = (code: string, message: string): void => reject(new CliError(code, message, { next }));
    setTimeout(giveUp, deadlineMs, "timeout", `The hook was not done after ${deadlineMs} ms.`);
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) {
      process.on(signal, () => giveUp("interrupted", `The hook was ended by ${signal}.`));
    }
  });
  const receipt = await Promise.race([record(context, provider, kind, deadlineMs), givenUp]);
  if (output.json) output.result(receipt, "");
}

async function record(
  context: Context,
  provider: Provider,
  kind: HookKind,
  deadlineMs: number,
): Promise<ProviderReceipt> {
  // Read meanwhile, as a provider whose write meets a closed pipe may report an error.
  const input = readStdin();
  input.catch(() => {});
  await checkExecutable(context, deadlineMs * EXECUTABLE_SHARE);
  const { event, earlier } = readPayload(provider, kind, await input);
  const client = await connectToCheckedDaemon(context);
  const isTooOld = (error: unknown): boolean => describeFailure(error).code === "capability_unavailable";
  for (const turn of earlier) {
    // A daemon that cannot take these must still get the hook's own event.
    await client.recordProviderEvent(turn).catch((error: unknown) => {
      if (!isTooOld(error)) throw error;
    });
  }
  return client.recordProviderEvent(event).catch((error: unknown) => {
    if (!isTooOld(error)) throw error;
    throw new CliError("capability_unavailable", "The daemon is too old to record a turn that did not finish.", {
      next: "Replace it, which leaves its sessions running: holdfast daemon stop",
    });
  });
}
