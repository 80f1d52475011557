import type { HoldfastClient, PermissionAnswer, SessionStatus } from "@holdfast/agent-connection";
import type { Question } from "@holdfast/transcript";
import { rulesToSave } from "../allow-always.js";
import type { Context } from "../context.js";
import { CliError, describeFailure } from "../failure.js";
import { recordsWithLatest } from "../latest-records.js";
import { answeredBy, questionHeadline } from "../output/permission-text.js";
import { age, label } from "../output/status-text.js";
import { table } from "../output/table.js";
import { oneLine, sessionArgument, shellQuote } from "../output/text.js";
import { loggedQuestion, openQuestions } from "./open-questions.js";

/** Answers the request that the command line names, or else the only one that waits. */
export async function answerPermission(
  context: Context,
  choose: (question: Question) => PermissionAnswer,
  { always = false } = {},
): Promise<void> {
  const name = context.sessionName(context.args[0]);
  const client = await context.connect();
  const status = await client.sessionStatus(name);
  const question = await chooseQuestion(client, status, context.args[1]);
  const answer = choose(question);
  const { requestId, options } = question.request;
  const logged = always && (await loggedQuestion(client, status, question.request));
  const save = logged ? { allow: await rulesToSave(client, status, logged) } : undefined;
  for (const rule of save?.allow ?? []) context.output.quote(`Saving the rule: allow ${oneLine(rule)}`);
  try {
    await client.answerPermission(status, requestId, answer, { save });
  } catch (error) {
    const failure = describeFailure(error);
    if (failure.code !== "unknown_permission_option" && failure.code !== "ambiguous_answer") throw failure;
    const detail = table(options.map(({ optionId, kind, name }) => [optionId, kind, name]));
    const which = `${sessionArgument(name)} ${shellQuote(requestId)}`;
    throw failure.with({ detail, next: `Choose one with: holdfast approve --option ID ${which}` });
  }
  const verb = answer === "allow" ? "Allowed" : answer === "deny" ? "Denied" : "Answered";
  context.output.result(
    { session: label(status), requestId, answer, saved: save },
    `${verb}: ${questionHeadline(question)}`,
  );
}

async function chooseQuestion(
  client: HoldfastClient,
  status: SessionStatus,
  requestId: string | undefined,
): Promise<Question> {
  const questions = await openQuestions(client, status);
  const [question, another] = questions.filter(
    ({ request }) => requestId === undefined || request.requestId === requestId,
  );
  if (question && !another) return question;
  const detail = table(questions.map((each) => [each.request.requestId, questionHeadline(each)])) || undefined;
  if (another) throw new CliError("usage", "Several requests wait. Name one after the session.", { detail });
  const which = requestId === undefined ? "No permission request waits" : "That permission request does not wait";
  throw new CliError("unknown_permission", `${which} for an answer.`, {
    detail: [await earlierAnswer(client, status, requestId), detail].filter(Boolean).join("\n") || undefined,
  });
}

/** Whoever comes second learns what the first answer was. */
async function earlierAnswer(
  client: HoldfastClient,
  status: SessionStatus,
  requestId: string | undefined,
): Promise<string | undefined> {
  let answer: string | undefined;
  for await (const { event, at } of recordsWithLatest(client, status, "answer", { requestId })) {
    if (event.type === "permission_resolved" && (requestId === undefined || requestId === event.requestId))
      answer = `${requestId ? "It" : "The last one"} was ${event.decision} by the ${answeredBy(event)}, ${age(at)} ago.`;
  }
  return answer;
}
