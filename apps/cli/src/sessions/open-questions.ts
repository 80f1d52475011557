import type { HoldfastClient, PermissionRequest, SessionRef, SessionStatus } from "@holdfast/agent-connection";
import { type Question, type QuestionItem, readQuestion } from "@holdfast/transcript";
import { findLatest } from "../find-latest.js";

/** The questions that a session waits on. */
export async function openQuestions(client: HoldfastClient, status: SessionStatus): Promise<Question[]> {
  const questions: Question[] = [];
  const read = status.rules ? loggedQuestion : questionOf;
  for (const request of status.permissions) questions.push(await read(client, status, request));
  return questions;
}

/** A request with its merged tool. 0.2.0's daemon merges none, so a tool that says little is looked up in the transcript. */
export async function questionOf(
  client: HoldfastClient,
  session: SessionRef,
  request: PermissionRequest,
): Promise<Question> {
  const question = readQuestion(request);
  const { tool } = question;
  if (!tool || tool.command !== undefined || tool.paths.length > 0) return question;
  return loggedQuestion(client, session, request);
}

/** A request as the transcript has it, which also says if a rule made it wait. */
export async function loggedQuestion(
  client: HoldfastClient,
  session: SessionRef,
  request: PermissionRequest,
): Promise<Question> {
  const found = findLatest(
    client,
    session,
    (item): item is QuestionItem => item.type === "question" && item.request.requestId === request.requestId,
  );
  // The question can still be answered if its log cannot be read.
  return (await found.catch(() => undefined)) ?? readQuestion(request);
}
