import type { Question } from "@holdfast/transcript";
import { sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { statusText } from "../output/status-text.js";
import { openQuestions } from "../sessions/open-questions.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "status",
  args: ["[NAME]"],
  options: sharedOptions("session"),
  summary: "Show a session's state, and what it waits for",
  examples: ["fix --json"],
  localOnly: false,
  run,
});

async function run(context: Context): Promise<void> {
  const name = context.sessionName(context.args[0]);
  const client = await context.connect();
  const status = await client.sessionStatus(name);
  const questions = context.output.json ? [] : await openQuestions(client, status);
  const details = questions.length > 0 ? await detailsOf(questions) : [];
  context.output.result(status, statusText(status, questions, details));
}

async function detailsOf(questions: readonly Question[]): Promise<string[]> {
  const { questionDetails } = await import("../output/tool-details.js");
  return questions.map((question) => questionDetails(question));
}
