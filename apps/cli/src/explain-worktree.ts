import type { HoldfastClient } from "@holdfast/agent-connection";
import type { FailureContext } from "./failure.js";
import { withPaths } from "./output/changes-text.js";
import { SafeText } from "./output/safe-text.js";
import { sessionArgument } from "./output/text.js";

const SHOWN_SETUP_LINES = 10;
/** A set-up is its command, its output and its end. */
const SETUP_ITEMS = 3;

/** The cause and the next step for a failure that a session's worktree gave. */
export async function worktreeAdvice(
  code: string,
  client: HoldfastClient | undefined,
  session: string,
): Promise<FailureContext> {
  const name = sessionArgument(session);
  if (code === "worktree_busy" || code === "worktree_in_use") return { next: "See who works there with: holdfast ls" };
  if (code === "no_worktree")
    return {
      next: `See its changes with: holdfast diff ${name}\nOr open a session that has a worktree: holdfast open NAME --worktree`,
    };
  if (code === "worktree_unmerged") {
    const work = await client?.discard(session, { dryRun: true }).catch(() => undefined);
    return {
      detail: work && withPaths(`Kept: ${work.path}, and the branch ${work.branch}`, work.files),
      next: `Keep the work with: holdfast merge ${name}\nOr delete it with: holdfast discard ${name} --force`,
    };
  }
  return {
    detail: client && (await endOfSetup(client, session).catch(() => undefined)),
    next: `Try again with: holdfast open ${name} --worktree\nOr give it up with: holdfast discard ${name}`,
  };
}

async function endOfSetup(client: HoldfastClient, session: string): Promise<string | undefined> {
  let text = "";
  for await (const item of client.transcript(session, { last: SETUP_ITEMS })) {
    if (item.type === "aside") text += item.text;
    else if (item.type === "event" && item.event.type === "setup_started") text = "";
    else if (item.type === "event" && item.event.type === "setup_ended")
      text = `${text.trimEnd()}\n${item.event.outcome.detail}`;
  }
  return new SafeText(false).push(text).trim().split("\n").slice(-SHOWN_SETUP_LINES).join("\n") || undefined;
}
