import type { LogEntry } from "@holdfast/agent-connection";
import type { Context } from "../context.js";
import { canAsk } from "../terminal/ask.js";
import { answerHint } from "./permission-text.js";
import { Transcript } from "./transcript.js";

/** Prints events no faster than they are read, and gives the last. */
export async function showEvents(
  context: Context,
  session: string,
  entries: AsyncIterable<LogEntry>,
  scope: Transcript["scope"],
): Promise<LogEntry | undefined> {
  const { output } = context;
  const asks = scope === "turn" && canAsk(context);
  const transcript = new Transcript(output, scope, asks);
  let last: LogEntry | undefined;
  for await (last of entries) {
    const { event } = last;
    transcript.show(last);
    if (
      event.type === "permission_requested" &&
      event.open &&
      !asks &&
      (await waits(context, session, event.request.requestId))
    ) {
      output.note(answerHint(session, event.request));
    }
    await output.drained();
  }
  return last;
}

/** An event may be from the past. If the daemon cannot say, a needless hint is the lesser harm. */
function waits({ client }: Context, session: string, requestId: string): Promise<boolean> | undefined {
  return client?.sessionStatus(session).then(
    ({ permissions }) => permissions.some((request) => request.requestId === requestId),
    () => true,
  );
}
