/** Prints a turn or a log as text or JSON lines, no faster than they are read. */
import type {
  HoldfastClient,
  LogEntry,
  LogEvent,
  ReadLogOptions,
  SessionStatus,
  Turn,
} from "@holdfast/agent-connection";
import { endingOf, type Question, readQuestion, TranscriptFold } from "@holdfast/transcript";
import type { Context } from "../context.js";
import { jsonLines } from "../output/json-lines.js";
import type { Output } from "../output/output.js";
import { answerHint, printAnswerHint } from "../output/permission-text.js";
import { isShell, label } from "../output/status-text.js";
import { TextView } from "../output/text-view.js";
import { canAsk } from "../terminal/ask.js";
import { isAgentOutput, noteSilentTurn } from "./outcome.js";

/** Prints the user's own turn, and gives its last event. */
export async function printTurn(
  context: Context,
  client: HoldfastClient,
  session: string,
  turn: Turn,
): Promise<LogEvent | undefined> {
  const { output } = context;
  let last: LogEntry | undefined;
  async function* events(): AsyncGenerator<LogEntry> {
    let isSilent = true;
    for await (const entry of turn.events()) {
      context.results?.take(entry);
      isSilent &&= !isAgentOutput(entry.event);
      yield entry;
    }
    const end = last?.event;
    if (isSilent && end?.type === "turn_ended" && endingOf(end.outcome) === "done")
      await noteSilentTurn(context, client, session);
  }
  if (output.json) {
    for await (last of events()) await printJson(output, client, session, last);
    return last?.event;
  }
  const fold = new TranscriptFold();
  const view = new TextView(output, {
    scope: "turn",
    // A daemon that gives no status has no shell agent.
    isShell: await client.sessionStatus(session, { quick: true }).then(isShell, () => false),
    asks: canAsk(context),
    onQuestion: (question) => hintIfOpen(output, client, session, question),
  });
  try {
    for await (last of events()) {
      for (const item of fold.take(last)) await view.show(item);
      await output.drained();
    }
  } finally {
    await view.end();
  }
  return last?.event;
}

export async function printLog(
  { output }: Context,
  client: HoldfastClient,
  status: SessionStatus,
  range: ReadLogOptions,
): Promise<void> {
  const session = label(status);
  if (output.json) {
    for await (const record of client.readLog(status, range))
      await printJson(output, client, session, record, record.at);
    return;
  }
  const view = new TextView(output, {
    scope: "log",
    isShell: isShell(status),
    asks: false,
    onQuestion: (question) => hintIfOpen(output, client, session, question),
  });
  try {
    for await (const item of client.transcript(status, range)) {
      await view.show(item);
      await output.drained();
    }
  } finally {
    await view.end();
  }
}

async function printJson(
  output: Output,
  client: HoldfastClient,
  session: string,
  entry: LogEntry,
  at?: string,
): Promise<void> {
  const { event } = entry;
  output.write(jsonLines(entry, at));
  if (event.type === "permission_requested" && event.open) {
    const question = readQuestion(event.request);
    if (await isOpen(client, session, question)) printAnswerHint(output, session, question);
  }
  await output.drained();
}

async function hintIfOpen(output: Output, client: HoldfastClient, session: string, question: Question): Promise<void> {
  if (await isOpen(client, session, question)) output.note(answerHint(session, question));
}

/** A question may be from the past. If the daemon cannot say, a needless hint is the lesser harm. */
function isOpen(client: HoldfastClient, session: string, { request }: Question): Promise<boolean> {
  return client.sessionStatus(session, { quick: true }).then(
    ({ permissions }) => permissions.some(({ requestId }) => requestId === request.requestId),
    () => true,
  );
}
