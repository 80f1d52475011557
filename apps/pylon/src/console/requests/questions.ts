import type * as sdk from "@holdfast/agent-connection";
import { formProblems, readQuestion } from "@holdfast/transcript";
import * as z from "zod/mini";
import { PylonError, toPylonError } from "../../session/errors.js";
import type { Daemon } from "../daemon.js";
import { findPatternProblem } from "../form-patterns.js";
import type { EarlierAnswer } from "../wire.js";
import { define, id, readCard, words } from "./define.js";

/** An open question is among a transcript's last items. */
const RECENT_ITEMS = 200;

const question = { session: id, question: z.string() };
const formValue = z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]);

interface Target {
  session: string;
  question: string;
}

/** With `late`, the answer was not used. */
export interface Answered {
  late?: EarlierAnswer;
}

export const actions = {
  answer: define({ ...question, option: z.nullable(z.string()) }, (action, { daemon, rooms }) =>
    answering(daemon, action, async () => {
      const { option } = action;
      // This needs no attachment, so an answer from the inbox loads no transcript.
      if (daemon.offers("session_control_v1"))
        await send(daemon, action, option === null ? "deny" : { optionId: option });
      else await (await rooms.get(action.session).attached()).answer(action.question, option);
    }),
  ),
  /** The rules are those that the page showed. */
  allow_and_save: define({ ...question, rules: z.array(words).check(z.minLength(1)) }, (action, { daemon }) =>
    answering(daemon, action, async () => {
      const client = await daemon.clientFor("rules");
      await client.answerPermission(action.session, action.question, "allow", { save: { allow: action.rules } });
    }),
  ),
  fill: define({ ...question, content: z.record(z.string(), formValue) }, (action, { daemon }) =>
    answering(daemon, action, async () => {
      await checkForm(daemon, action, action.content);
      await send(daemon, action, { content: action.content });
    }),
  ),
};

export const queries = {
  /** The narrowest rules that would allow the request next time, or why there are none. */
  rules_to_save: define(question, async ({ session, question: requestId }, { daemon }) => {
    const client = await daemon.clientFor("rules");
    for await (const item of client.transcript(session, { last: RECENT_ITEMS })) {
      if (item.type === "question" && item.request.requestId === requestId && item.rule?.effect === "ask")
        return { rules: [], reason: `The rule ask ${item.rule.text} wins over any rule that allows.` };
    }
    return client.suggestRules(session, requestId);
  }),
};

function send(daemon: Daemon, target: Target, answer: sdk.PermissionAnswer): Promise<unknown> {
  return daemon.call({
    type: "answer_permission",
    activeSessionId: target.session,
    requestId: target.question,
    answer,
  });
}

/** The daemon leaves patterns and formats, such as a date's, to whoever fills in the form. */
async function checkForm(daemon: Daemon, target: Target, content: Record<string, unknown>): Promise<void> {
  const { permissions } = await daemon.call({ type: "get_session_status", session: target.session });
  const request = permissions.find(({ requestId }) => requestId === target.question);
  const fields = request && readQuestion(request).fields;
  const first = fields && (formProblems(fields, content)[0] ?? findPatternProblem(request.form?.schema, content));
  if (!first) return;
  const title = fields.find(({ key }) => key === first.key)?.title ?? first.key;
  throw new PylonError("invalid_form", `Nothing was sent. The field ${title} ${first.problem}`);
}

/** Whoever comes second learns what the first answer was. */
async function answering(daemon: Daemon, target: Target, answer: () => Promise<void>): Promise<Answered> {
  await readCard(daemon, target.session);
  try {
    await answer();
    return {};
  } catch (error) {
    if (toPylonError(error).code !== "unknown_permission") throw error;
    return { late: await earlierAnswer(daemon, target).catch(() => ({})) };
  }
}

async function earlierAnswer(daemon: Daemon, { session, question: requestId }: Target): Promise<EarlierAnswer> {
  if (!daemon.offers("transcript_v1")) return {};
  const { record } = await daemon.call({
    type: "find_latest_record",
    activeSessionId: session,
    kind: "answer",
    requestId,
  });
  if (record?.event.type !== "permission_resolved") return {};
  const { decision, optionId, content } = record.event;
  return { decision, optionId, content };
}
