import { sharedOptions } from "../command-line/options.js";
import { MAX_ID_LENGTH } from "../command-line/values.js";
import type { Context } from "../context.js";
import { usageError } from "../failure.js";
import { describeSettings } from "../output/settings-text.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "set",
  args: ["[NAME]", "[KEY]", "[VALUE]"],
  options: sharedOptions("session"),
  summary: "Set a session's model, mode or other option. Without KEY, list them",
  examples: ["fix mode plan"],
  localOnly: false,
  run,
});

async function run(context: Context): Promise<void> {
  const [given, key, value] = context.args;
  if (key !== undefined && value === undefined) {
    throw usageError(
      "set needs NAME KEY VALUE.",
      'As in: holdfast set work mode plan. A VALUE of "" forgets the setting.',
    );
  }
  if (key === "" || [key, value].some((text = "") => text.length > MAX_ID_LENGTH)) {
    throw usageError(`KEY has 1 to ${MAX_ID_LENGTH} characters, and VALUE up to ${MAX_ID_LENGTH}.`);
  }
  const name = context.sessionName(given);
  const client = await context.connect();
  const before = await client.sessionStatus(name);
  if (key === undefined || value === undefined) return context.output.result(before, describeSettings(before));
  if (before.agent === null && !before.external && value !== "") throw usageError("The shell agent has no options.");
  const status = await client.setOption(before, key, value);
  const when = status.agentPid === null ? ", from the agent's next start" : "";
  context.output.result(
    status,
    `${name}: ${value === "" ? `${key} is left to the agent` : `${key} is ${value}${when}`}`,
  );
}
