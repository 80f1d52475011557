import type { HoldfastClient, PermissionRequest, SessionRef, TurnOptions } from "@holdfast/agent-connection";
import type { Question } from "@holdfast/transcript";
import type { Context } from "../context.js";

/** Whether someone can see a question, and answer it. */
export function canAsk({ output }: Context): boolean {
  if (output.json || process.env.TERM === "dumb" || !process.stderr.isTTY) return false;
  return process.stdin.isTTY && !process.stdin.readableEnded;
}

/** Puts a turn's requests to the user one at a time, if there is a terminal. */
export function askOnTerminal(
  context: Context,
  client: HoldfastClient,
  session: SessionRef,
  questionOf: (request: PermissionRequest) => Promise<Question>,
): TurnOptions["onPermission"] | undefined {
  if (context.options["no-wait"] || !canAsk(context)) return undefined;
  let queue: Promise<unknown> = Promise.resolve();
  return (request, { signal }) => {
    const answer = queue.then(async () =>
      (await import("./ask-once.js")).askOnce(context, client, session, await questionOf(request), signal),
    );
    queue = answer.catch(() => {});
    return answer;
  };
}
