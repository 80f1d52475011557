import type { HoldfastClient, SessionStatus } from "@holdfast/agent-connection";
import type { Question } from "@holdfast/transcript";
import { sharedOptions } from "../command-line/options.js";
import { parseDurationMs } from "../command-line/values.js";
import type { Context } from "../context.js";
import { CliError, describeFailure } from "../failure.js";
import { outcomeText } from "../output/item-text.js";
import { answerHint } from "../output/permission-text.js";
import { label } from "../output/status-text.js";
import { oneLine, sessionArgument } from "../output/text.js";
import { openQuestions } from "../sessions/open-questions.js";
import { checkTurnEnd, lastOutcome, pastFailure } from "../sessions/outcome.js";
import { waitOnly } from "../waiting.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "wait",
  args: ["[NAME...]"],
  options: sharedOptions("session", "timeout"),
  summary: "Wait until these sessions have no turn running or queued",
  examples: ["fix docs --timeout 600"],
  localOnly: false,
  run,
});

async function run(context: Context): Promise<void> {
  const { options, args } = context;
  const timeoutMs = parseDurationMs("timeout", options.timeout);
  const given = [...new Set(args)];
  let pending = new Set(given);

  const work = async (): Promise<void> => {
    const client = await context.connect();
    const statuses: SessionStatus[] = [];
    for (const name of given.length > 0 ? given : [undefined])
      statuses.push(await client.sessionStatus(context.sessionName(name)));
    pending = new Set(statuses.map(label));
    const failures = await Promise.all(
      statuses.map(async (status) => {
        const failure = await report(context, client, await untilIdle(context, client, status));
        pending.delete(label(status));
        return failure && { failure, session: label(status) };
      }),
    );
    const first = failures.find(Boolean);
    context.subject = first?.session;
    if (first) throw first.failure;
  };
  await waitOnly(work, {
    timeoutMs,
    spentMs: context.reachedInMs,
    next: () => ["The work goes on. Wait again with: holdfast wait", ...[...pending].map(sessionArgument)].join(" "),
  });
}

/** Meanwhile it says how to answer each request, or the wait would be silent and endless. */
async function untilIdle({ output }: Context, client: HoldfastClient, status: SessionStatus): Promise<SessionStatus> {
  const name = label(status);
  const printQuestion = async (question: Question): Promise<void> => {
    const details = (await import("../output/tool-details.js")).questionDetails(question);
    output.quote([`${name} needs an answer: ${oneLine(question.title)}`, details].filter(Boolean).join("\n"));
    output.note(answerHint(name, question));
  };
  const idle = new AbortController();
  const watch = async (): Promise<void> => {
    for await (const item of client.transcript(status, { after: status.cursor, follow: true, signal: idle.signal })) {
      if (item.type === "question" && item.asked && !item.done) await printQuestion(item);
    }
  };
  for (const question of await openQuestions(client, status)) await printQuestion(question);
  // Whatever ends the watch also ends the wait, which reports it.
  if (status.cursor) watch().catch(() => {});
  return client.waitForIdle(status).finally(() => idle.abort());
}

/** Prints how the session's last turn ended, and gives the failure that `prompt` would have had. */
async function report(
  { output }: Context,
  client: HoldfastClient,
  status: SessionStatus,
): Promise<CliError | undefined> {
  const outcome = await lastOutcome(client, status);
  const { state } = status;
  const session = label(status);
  const isDown = state === "lost" || state === "blocked";
  const ending = outcome ? outcomeText(outcome) : "no turn yet";
  output.result({ session, state, outcome: outcome ?? null }, `${session}: ${isDown ? state : oneLine(ending)}`);

  if (isDown) return new CliError(`session_${state}`, `The session is ${state}.`);
  if (outcome?.status === "failed") return pastFailure(outcome.failure.code);
  if (outcome?.status === "cancelled") return new CliError("cancelled", "The turn was cancelled.");
  try {
    if (outcome) checkTurnEnd(outcome);
    return undefined;
  } catch (error) {
    return describeFailure(error);
  }
}
