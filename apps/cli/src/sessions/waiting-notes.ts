import type { HoldfastClient, Turn } from "@holdfast/agent-connection";
import type { Question } from "@holdfast/transcript";
import type { Context } from "../context.js";
import { answerHint } from "../output/permission-text.js";
import { label } from "../output/status-text.js";
import { oneLine, sessionArgument } from "../output/text.js";
import { agentTurnText } from "../output/work-text.js";
import { openQuestions } from "./open-questions.js";

/** Shows a question that holds up a command which does not ask it, and how to answer it. */
export async function printQuestion({ output }: Context, session: string, question: Question): Promise<void> {
  const details = (await import("../output/tool-details.js")).questionDetails(question);
  output.quote([`${session} needs an answer: ${oneLine(question.title)}`, details].filter(Boolean).join("\n"));
  output.note(answerHint(session, question));
}

/** If a prompt waits for the agent's own turn, says so, and shows that turn's questions until the prompt starts. */
export async function explainHeldPrompt(
  context: Context,
  client: HoldfastClient,
  session: string,
  turn: Turn,
  signal?: AbortSignal,
): Promise<void> {
  const { duplicate } = await turn.admission;
  const status = await client.sessionStatus(session, { quick: true });
  if (duplicate || !status.agentTurn?.holdsPrompts || status.cancelRequestedAt) return;
  const name = label(status);
  context.output.note(
    `The prompt waits for ${agentTurnText(status)}. End that turn with: holdfast cancel ${sessionArgument(name)}`,
  );
  for (const question of await openQuestions(client, status)) await printQuestion(context, name, question);
  if (!signal) return;
  for await (const item of client.transcript(status, { after: status.cursor, follow: true, signal })) {
    if (item.type === "prompt" && item.started) return;
    if (item.type === "question" && item.asked && !item.done) await printQuestion(context, name, item);
  }
}

/** The terminal stops asking when its turn ends, which a question may outlive. */
export async function hintAtOpenQuestions(context: Context, client: HoldfastClient, session: string): Promise<void> {
  const status = await client.sessionStatus(session);
  if (status.state === "busy") return;
  for (const question of await openQuestions(client, status)) await printQuestion(context, label(status), question);
}
