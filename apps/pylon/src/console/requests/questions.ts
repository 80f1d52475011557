import * as z from "zod/mini";
import { define, id, readCard } from "./define.js";

const question = { session: id, question: z.string() };
const formValue = z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]);

export const actions = {
  answer: define({ ...question, option: z.nullable(z.string()) }, async (action, { daemon, rooms }) => {
    await readCard(daemon, action.session);
    await (await rooms.get(action.session).attached()).answer(action.question, action.option);
  }),
  fill: define({ ...question, content: z.record(z.string(), formValue) }, async (action, { daemon }) => {
    const { session: activeSessionId, question: requestId, content } = action;
    await readCard(daemon, activeSessionId);
    await daemon.call({ type: "answer_permission", activeSessionId, requestId, answer: { content } });
  }),
};

export const queries = {};
