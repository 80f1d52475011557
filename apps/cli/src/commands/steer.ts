import { sharedOptions } from "../command-line/options.js";
import { parseDurationMs, parseId } from "../command-line/values.js";
import type { Context } from "../context.js";
import { label } from "../output/status-text.js";
import { steerFailure } from "../output/steer-failure.js";
import { readPrompt } from "../sessions/prompt-text.js";
import { waitOnly } from "../waiting.js";
import { defineCommand } from "./command.js";

const RESULTS = {
  injected: "added to the running turn",
  new_turn: "the turn had ended, so the agent began another with the message",
} as const;

export const command = defineCommand({
  name: "steer",
  args: ["NAME", "TEXT..."],
  options: sharedOptions("id", "timeout"),
  summary: "Add a message to the running turn. A TEXT of - reads stdin",
  examples: ["fix 'Leave the tests as they are'"],
  localOnly: false,
  run,
});

async function run(context: Context): Promise<void> {
  const [given, ...args] = context.args;
  const name = context.sessionName(given);
  const id = parseId("id", context.options.id);
  const timeoutMs = parseDurationMs("timeout", context.options.timeout);
  const { text } = await readPrompt({ args, options: context.options });
  let wasSent = false;
  const work = async (): Promise<void> => {
    const client = await context.connect();
    const status = await client.sessionStatus(name);
    const attached = await client.attach(status);
    wasSent = true;
    const result = await attached.steer(text, { id });
    const session = label(status);
    const words = `${session}: ${RESULTS[result.status]}${result.duplicate ? " (sent before)" : ""}`;
    context.output.result({ session, ...result }, words);
  };
  try {
    await waitOnly(work, { timeoutMs, spentMs: context.reachedInMs, next: () => undefined });
  } catch (error) {
    throw steerFailure(error, wasSent, name);
  }
}
