import type { HoldfastClient, SessionStatus } from "@holdfast/agent-connection";
import { sharedOptions } from "../command-line/options.js";
import { parseDurationMs } from "../command-line/values.js";
import type { Context } from "../context.js";
import { CliError, describeFailure } from "../failure.js";
import { outcomeText } from "../output/item-text.js";
import { label } from "../output/status-text.js";
import { oneLine, sessionArgument } from "../output/text.js";
import { taskTexts } from "../output/work-text.js";
import { EarlyReturn, workingSessions } from "../sessions/early-return.js";
import { openQuestions } from "../sessions/open-questions.js";
import { checkTurnEnd, lastOutcome, pastFailure } from "../sessions/outcome.js";
import { waitOnly } from "../waiting.js";
import { defineCommand } from "./command.js";

type WaitContext = Context & { options: { background?: true; any?: true; question?: true } };

export const command = defineCommand({
  name: "wait",
  args: ["[NAME...]"],
  options: {
    ...sharedOptions("session", "timeout", "format"),
    background: { type: "boolean", help: "Wait for their background tasks too" },
    any: { type: "boolean", help: "Return when the first of them rests. With no NAME: of all that are working" },
    question: { type: "boolean", help: "Also return when one of them needs an answer" },
  },
  summary: "Wait until these sessions have no turn running or queued",
  examples: ["fix docs --timeout 600", "fix --background", "--any --question"],
  localOnly: false,
  run,
});

async function run(context: WaitContext): Promise<void> {
  const { options, args } = context;
  const timeoutMs = parseDurationMs("timeout", options.timeout);
  const given = [...new Set(args)];
  let pending = new Set(given);

  const work = async (): Promise<void> => {
    const client = await context.connect();
    const statuses: SessionStatus[] = [];
    if (options.any && given.length === 0 && options.session === undefined) {
      statuses.push(...(await workingSessions(client, options.background)));
      if (statuses.length === 0) context.output.note("No session is working. To see how one ended, name it.");
    } else {
      for (const name of given.length > 0 ? given : [undefined])
        statuses.push(await client.sessionStatus(context.sessionName(name)));
    }
    pending = new Set(statuses.map(label));
    const early = new EarlyReturn(context);
    const failures: ({ failure: CliError; session: string } | undefined)[] = [];
    const waits = statuses.map(async (status, index) => {
      const rested = await untilIdle(context, client, status, early);
      await early.atRest(async () => {
        const failure = await report(context, client, rested);
        await context.results?.printLast(client, status, failure);
        pending.delete(label(status));
        failures[index] = failure && { failure, session: label(status) };
      });
    });
    await early.race(waits);
    const first = failures.find(Boolean);
    context.subject = first?.session;
    if (first) throw first.failure;
  };
  await waitOnly(work, {
    timeoutMs,
    spentMs: context.reachedInMs,
    next: () =>
      [
        "The work goes on. Wait again with: holdfast wait",
        ...(["background", "any", "question"] as const).filter((flag) => options[flag]).map((flag) => `--${flag}`),
        ...[...pending].map(sessionArgument),
      ].join(" "),
  });
}

/** Meanwhile it says how to answer each request, or the wait would be silent and endless. */
async function untilIdle(
  context: WaitContext,
  client: HoldfastClient,
  status: SessionStatus,
  early: EarlyReturn,
): Promise<SessionStatus> {
  const idle = new AbortController();
  const watch = async (): Promise<void> => {
    // A transcript is folded from its turn's start, however long ago that was, so none is read until a request comes.
    let after = status.cursor;
    for await (const { event, cursor } of client.readLog(status, { after, follow: true, signal: idle.signal })) {
      if (event.type === "permission_requested" && event.open) break;
      after = cursor;
    }
    if (idle.signal.aborted) return;
    for await (const item of client.transcript(status, { after, follow: true, signal: idle.signal })) {
      if (item.type === "question" && item.asked && !item.done) await early.atQuestion(status, item);
    }
  };
  for (const question of await openQuestions(client, status)) await early.atQuestion(status, question);
  // Whatever ends the watch also ends the wait, which reports it.
  if (status.cursor) watch().catch(() => {});
  const waiting = context.options.background ? client.waitForBackground(status) : client.waitForIdle(status);
  return waiting.finally(() => idle.abort());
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
  const { backgroundTasks } = status;
  output.result(
    { session, state, outcome: outcome ?? null, backgroundTasks },
    `${session}: ${isDown ? state : oneLine(ending)}`,
  );
  if (backgroundTasks && !output.json) {
    output.quote(
      taskTexts(status)
        .map((task) => `${session} still runs in the background: ${task}`)
        .join("\n"),
    );
    output.note(`Wait for that too with: holdfast wait --background ${sessionArgument(session)}`);
  }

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
