import type { HoldfastClient, Turn } from "@holdfast/agent-connection";
import { ConfigError } from "@holdfast/config";
import { formatCursor } from "../command-line/cursor.js";
import { parseLimits } from "../command-line/limits.js";
import { parseDurationMs, parseId } from "../command-line/values.js";
import type { Context } from "../context.js";
import { CliError, describeFailure, EXIT, promptFailure, TURN_BUDGETS } from "../failure.js";
import { connectForPrompt } from "../lifecycle/contract.js";
import { sessionArgument } from "../output/text.js";
import { askOnTerminal, canAsk } from "../terminal/ask.js";
import { waitFor } from "../waiting.js";
import { givenSettings, openSettings } from "./open-options.js";
import { loggedQuestion } from "./open-questions.js";
import { checkTurnEnd } from "./outcome.js";
import { noteTurnPolicy } from "./policy-notes.js";
import { printTurn } from "./print-transcript.js";
import { readPrompt } from "./prompt-text.js";
import { startTurn } from "./start-turn.js";
import { explainHeldPrompt, hintAtOpenQuestions } from "./waiting-notes.js";
import { noteOwnedWorktree, noteWorktree } from "./worktree-notes.js";

/** These failures are of a turn that the user has just seen to its end. */
const TURN_RAN: readonly string[] = ["permission_denied", "turn_incomplete", "limit_exceeded", "cancelled"];

/** Runs one turn in the named session, or else in one that ends with the command. */
export async function runTurn(context: Context, name: string | undefined): Promise<void> {
  const { options } = context;
  const { approve, permissions, settings: turnSettings } = givenSettings(context);
  const timeoutMs = parseDurationMs("timeout", options.timeout);
  const limits = parseLimits(options);
  const id = parseId("id", options.id);
  const { from, interrupt } = options;
  const { text, attachments } = await readPrompt(context);
  let next: string | undefined;
  let wasSent = false;

  const work = async (signal: AbortSignal): Promise<void> => {
    const inherited = from && name ? await (await import("./take-over.js")).takeOver(context, from, name) : {};
    const client = name === undefined ? undefined : await connectForPrompt(context, name);
    const settings = await openSettings(context, undefined, {
      name,
      source: inherited.source,
      isForTurn: true,
      client,
    });
    const connected = client ?? (await connectForPrompt(context, name));
    // A daemon that would refuse the prompt must not be left with a session for it.
    const require = limits ? [...(settings.require ?? []), TURN_BUDGETS] : settings.require;
    const opening = { ...settings, require, name, owned: name === undefined };
    const turn = await startTurn(connected, opening, turnSettings, (session, ownSettings) => {
      context.subject ??= session.activeSessionId;
      if (!wasSent) noteWorktree(context, session);
      if (name === undefined) noteOwnedWorktree(context, session);
      wasSent = true;
      if (name !== undefined) next = `The turn goes on. Watch it with: holdfast log --follow ${sessionArgument(name)}`;
      return session.prompt(text, {
        id,
        interrupt,
        approve,
        permissions,
        limits,
        settings: ownSettings,
        signal,
        attachments,
        onPermission: askOnTerminal(context, connected, session, (request) =>
          loggedQuestion(connected, session, request),
        ),
        context: inherited.brief,
      });
    });
    const subject = context.subject as string;
    context.results?.begin(turn);
    // Ctrl-C hides how the turn ended, but a prompt that it took out of the queue is known not to have arrived.
    turn.result
      .then(({ delivered }) => {
        wasSent = delivered;
      })
      .catch(() => {});
    await inherited.link?.(subject);
    await noteTurnPolicy(context, connected, subject, turn, approve ?? settings.approve).catch(() => {});
    const shown = new AbortController();
    // Whatever makes this fail is the turn's to report.
    const explained =
      name === undefined
        ? undefined
        : explainHeldPrompt(context, connected, subject, turn, options["no-wait"] ? undefined : shown.signal).catch(
            () => {},
          );
    if (options["no-wait"]) await reportAdmission(context, turn, subject).then(() => explained);
    else await showTurn(context, connected, turn, subject).finally(() => shown.abort());
  };
  try {
    const endSignals = name === undefined ? (["SIGTERM", "SIGHUP"] as const) : [];
    await waitFor(work, { timeoutMs, endSignals, spentMs: context.reachedInMs, next: () => next });
  } catch (error) {
    const { code, exitCode } = describeFailure(error);
    const isOwn = error instanceof CliError || error instanceof ConfigError;
    const saysItself = isOwn && (exitCode === EXIT.usage || TURN_RAN.includes(code));
    throw saysItself ? error : promptFailure(error, wasSent);
  }
}

async function reportAdmission({ output }: Context, turn: Turn, session: string): Promise<void> {
  const { duplicate, cursor } = await turn.admission;
  if (output.json)
    output.result({ type: "admitted", session, id: turn.id, duplicate, cursor: formatCursor(cursor) }, "");
  else
    output.note(
      `${duplicate ? "Sent before" : "Sent"}. Watch it with: holdfast log --follow ${sessionArgument(session)}`,
    );
}

async function showTurn(context: Context, client: HoldfastClient, turn: Turn, session: string): Promise<void> {
  const event = await printTurn(context, client, session, turn);
  if (canAsk(context)) await hintAtOpenQuestions(context, client, session).catch(() => {});
  const detail = event?.type === "turn_ended" && event.outcome.status === "failed" && event.outcome.failure.detail;
  try {
    checkTurnEnd(await turn.result);
  } catch (error) {
    const { duplicate } = await turn.admission;
    const next = duplicate ? "That is the first result of this id. To try again, give another --id." : undefined;
    throw describeFailure(error).with({ detail: detail || undefined, next });
  }
}
