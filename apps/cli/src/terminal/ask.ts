import type { TurnOptions } from "@holdfast/agent-connection";
import type { Context } from "../context.js";

/** Whether someone can see a question, and answer it. */
export function canAsk({ output }: Context): boolean {
  if (output.json || process.env.TERM === "dumb" || !process.stderr.isTTY) return false;
  return process.stdin.isTTY && !process.stdin.readableEnded;
}

/** Puts a turn's requests to the user one at a time, if there is a terminal. */
export function askOnTerminal(context: Context): TurnOptions["onPermission"] | undefined {
  if (context.options["no-wait"] || !canAsk(context)) return undefined;
  let line: Promise<unknown> = Promise.resolve();
  return (request, { signal }) => {
    const answer = line.then(async () => (await import("./ask-once.js")).askOnce(context, request, signal));
    line = answer.catch(() => {});
    return answer;
  };
}
