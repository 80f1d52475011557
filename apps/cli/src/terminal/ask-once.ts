import { setImmediate } from "node:timers/promises";
import type { PermissionAnswer } from "@holdfast/agent-connection";
import type { Question } from "@holdfast/transcript";
import type { Context } from "../context.js";
import { printAnswerHint } from "../output/permission-text.js";
import { askQuestion } from "./questions.js";
import { Screen } from "./screen.js";

/** Holds the terminal for one request. Meanwhile the command's other output is printed above the question. */
export async function askOnce(
  context: Context,
  question: Question,
  signal: AbortSignal,
): Promise<PermissionAnswer | undefined> {
  if (signal.aborted) return undefined;
  const { output, subject } = context;
  const screen = new Screen(process.stderr, () => process.kill(process.pid, "SIGINT"));
  output.overlay(screen);
  try {
    await dropTypedAhead();
    if (signal.aborted) return undefined;
    const answer = await askQuestion(screen, question, signal);
    if (answer === undefined && !signal.aborted && subject) printAnswerHint(output, subject, question);
    return answer;
  } finally {
    output.overlay(undefined);
  }
}

/** Keys from before a question must not answer it. A screen with no input drops them, and stdin is read between these two. */
async function dropTypedAhead(): Promise<void> {
  await setImmediate();
  await setImmediate();
}
