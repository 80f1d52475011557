import { z } from "zod";
import { jsonRoute, type Route } from "../route.js";
import { Done, named, Question, Rules } from "../schemas.js";

const formValue = z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]);

const AnswerRequest = named(
  "AnswerRequest",
  z.strictObject({
    answer: z.union(
      [
        z.enum(["allow", "deny"]),
        z.strictObject({ optionId: z.string() }),
        z.strictObject({ content: z.record(z.string(), formValue) }),
      ],
      'An answer is "allow", "deny", {optionId} or {content}',
    ),
    save: Rules.optional().describe("Rules that are added to the session's with the answer"),
  }),
);

export const QUESTION_ROUTES: readonly Route[] = [
  jsonRoute({
    operationId: "listQuestions",
    method: "get",
    path: "/v1/sessions/{name}/questions",
    summary: "List the permission requests and forms that wait for an answer",
    reply: named("QuestionList", z.object({ questions: z.array(Question) })),
    handle: async ({ client, name }) => ({
      questions: (await client.sessionStatus(name, { quick: true })).permissions,
    }),
  }),
  jsonRoute({
    operationId: "answerQuestion",
    method: "post",
    path: "/v1/sessions/{name}/questions/{id}/answer",
    summary: "Answer a question. The first answer wins.",
    body: AnswerRequest,
    reply: Done,
    handle: ({ client, name, id, body: { answer, save } }) =>
      client.answerPermission(name, id, answer, { save }).then(() => ({})),
  }),
];
