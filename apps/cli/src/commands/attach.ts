import type { HoldfastClient, Session, SessionStatus } from "@holdfast/agent-connection";
import { OPEN_OPTIONS, sharedOptions } from "../command-line/options.js";
import type { Context } from "../context.js";
import { describeFailure } from "../failure.js";
import { connectUnderContract } from "../lifecycle/contract.js";
import { sessionArgument, shellQuote } from "../output/text.js";
import { launchOptions } from "../sessions/launch.js";
import { givenSettings, openSettings } from "../sessions/open-options.js";
import { questionOf } from "../sessions/open-questions.js";
import { printLog } from "../sessions/print-transcript.js";
import { addRestrictions } from "../sessions/restrictions.js";
import { noteWorktree } from "../sessions/worktree-notes.js";
import { canAsk } from "../terminal/ask.js";
import { Chat } from "../terminal/chat.js";
import { defineCommand } from "./command.js";

export const command = defineCommand({
  name: "attach",
  args: ["[NAME]"],
  options: sharedOptions("session", ...OPEN_OPTIONS),
  summary: "Chat in a session. Ctrl-C cancels the turn, and Ctrl-D leaves it running",
  examples: ["fix --agent opencode", "fix"],
  localOnly: false,
  run,
});

async function run(context: Context): Promise<void> {
  const name = context.sessionName(context.args[0]);
  const opens = context.args.length === 0 || OPEN_OPTIONS.some((option) => context.options[option] !== undefined);
  givenSettings(context);
  const client = await context.connect();
  let opened: Session | undefined;
  if (opens) {
    await connectUnderContract(context);
    opened = await client.open({ ...(await openSettings(context, undefined, { client })), name });
    noteWorktree(context, opened);
  }
  const status = await statusOf(client, name);

  if (!canAsk(context) || !process.stdout.isTTY) {
    const send = `holdfast prompt --session=${shellQuote(name)} TEXT`;
    context.output.note(`With no terminal to chat on, this follows the log. Send prompts with: ${send}`);
    await printLog(context, client, status, { follow: true });
    return;
  }
  const attach = async (): Promise<Session> => {
    // It has the variables and MCP servers of the command line, but serves only the conversation that it was opened in.
    const first = opened;
    opened = undefined;
    if (!first) await addRestrictions(context, client, await client.sessionStatus(status));
    return first ?? client.attach(status, await launchOptions(context, status));
  };
  await new Chat(context, client, status, {
    attach,
    questionOf: (request) => questionOf(client, status, request),
  }).run();
}

/** A mistyped name must not make a session. */
function statusOf(client: HoldfastClient, name: string): Promise<SessionStatus> {
  return client.sessionStatus(name).catch((error: unknown) => {
    const failure = describeFailure(error);
    const next = `List the sessions with: holdfast ls\nOr begin it with: holdfast attach ${sessionArgument(name)} --agent AGENT`;
    throw failure.code === "unknown_session" ? failure.with({ next }) : failure;
  });
}
