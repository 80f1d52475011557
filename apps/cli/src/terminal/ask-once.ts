import { setImmediate } from "node:timers/promises";
import type { HoldfastClient, PermissionAnswer, SessionRef } from "@holdfast/agent-connection";
import type { Question } from "@holdfast/transcript";
import { rulesToOffer } from "../allow-always.js";
import type { Context } from "../context.js";
import { describeFailure, failureText } from "../failure.js";
import { printAnswerHint } from "../output/permission-text.js";
import { askQuestion } from "./questions.js";
import { Screen } from "./screen.js";

/** Holds the terminal for one request. Meanwhile the command's other output is printed above the question. */
export async function askOnce(
  context: Context,
  client: HoldfastClient,
  session: SessionRef,
  question: Question,
  signal: AbortSignal,
): Promise<PermissionAnswer | undefined> {
  const allow = await rulesToOffer(client, session, question);
  if (signal.aborted) return undefined;
  const { output, subject } = context;
  const screen = new Screen(process.stderr, () => process.kill(process.pid, "SIGINT"));
  output.overlay(screen);
  try {
    await dropTypedAhead();
    if (signal.aborted) return undefined;
    const answer = await askQuestion(screen, question, signal, allow);
    if (answer !== undefined && answer !== "always") return answer;
    if (answer === "always") {
      const sent = client.answerPermission(session, question.request.requestId, "allow", { save: { allow } });
      const failure = await sent.then(() => undefined, describeFailure);
      if (!failure) return undefined;
      output.note(failureText(failure));
    }
    if (!signal.aborted && subject) printAnswerHint(output, subject, question);
    return undefined;
  } finally {
    output.overlay(undefined);
  }
}

/** Keys from before a question must not answer it. A screen with no input drops them, and stdin is read between these two. */
async function dropTypedAhead(): Promise<void> {
  await setImmediate();
  await setImmediate();
}
