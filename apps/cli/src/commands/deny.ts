import { sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { answerPermission } from "../sessions/answer-permission.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "deny",
  args: ["[NAME]", "[REQUEST]"],
  options: sharedOptions("session"),
  summary: "Deny a waiting permission request",
  examples: ["fix"],
  localOnly: false,
  run,
});

function run(context: Context): Promise<void> {
  return answerPermission(context, () => "deny");
}
