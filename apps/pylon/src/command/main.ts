import {
  attachSession,
  type FallbackReason,
  openSession,
  type PromptResult,
  type PylonError,
  startConsole,
} from "../index.js";
import { toPylonError } from "../session/errors.js";
import { type ConsoleArguments, HELP, type PromptArguments, parseArguments } from "./arguments.js";

const EXIT_CODES = new Map([
  ["usage", 2],
  ["unknown_session", 4],
  ["permission_denied", 5],
  ["session_lost", 6],
  ["session_blocked", 6],
  ["incompatible_daemon", 7],
  ["capability_not_offered", 7],
  ["invalid_capabilities", 7],
  ["invalid_attach_result", 7],
]);
const INTERRUPTED = 130;

const REASONS: Record<FallbackReason, string> = {
  sdk_feature_missing: "The installed SDK cannot prove correlated prompts",
  not_offered: "The daemon does not offer correlated prompts",
  not_proved: "The daemon offered correlated prompts, and did not prove them",
};

/** Before an attach there is no mode. */
type Result = PromptResult | { text: string; mode: null; reason: null; outcome: "failed"; error: PylonError };

/** Runs `pylon`, and gives its exit code once all output is written. */
export async function main(args: string[]): Promise<number> {
  const end = args.indexOf("--");
  const json = args.slice(0, end === -1 ? undefined : end).includes("--json");
  const interrupt = new AbortController();
  // A reader that has gone does not end the turn.
  process.stdout.on("error", () => {});
  let exitCode = 0;
  try {
    const parsed = parseArguments(args);
    if (parsed === "help") process.stdout.write(HELP);
    else if ("port" in parsed) await serve(parsed, json);
    else exitCode = report(await runPrompt(parsed, json, interrupt), json);
  } catch (error) {
    exitCode = report({ text: "", mode: null, reason: null, outcome: "failed", error: toPylonError(error) }, json);
  }
  for (const stream of [process.stdout, process.stderr]) await new Promise((resolve) => stream.write("", resolve));
  return interrupt.signal.aborted ? INTERRUPTED : exitCode;
}

async function serve(options: ConsoleArguments, json: boolean): Promise<void> {
  const served = await startConsole(options);
  process.stdout.write(`${json ? JSON.stringify({ url: served.url }) : served.url}\n`);
  if (!json) note("Open this link, and keep it to yourself. Ctrl-C stops the console, and leaves sessions running.");
  await new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  await served.close();
}

async function runPrompt(options: PromptArguments, json: boolean, interrupt: AbortController): Promise<PromptResult> {
  const session = await (options.session === undefined
    ? openSession(options)
    : attachSession(options.session, options));
  if (!json && options.session === undefined) note(`Opened a session. Go on in it with --session ${session.id}`);
  if ((options.session ?? options.agent) === undefined)
    note("No --agent was given, so the daemon chooses. Holdfast's default runs each prompt as a shell command.");
  const prompt = session.prompt(options.text);
  // A second interrupt finds no handler, and ends the process.
  process.once("SIGINT", () => {
    interrupt.abort();
    prompt.cancel();
  });
  let shown = "";
  session.subscribe((event) => {
    if (event.type === "status" && event.status === "reconnecting") note("The daemon went away. Reconnecting.");
    if (!("promptId" in event) || event.promptId !== prompt.id) return;
    if (event.type === "permission") {
      note(`Denied, as this command has nobody to ask: ${JSON.stringify(event.permission.title)}`);
      return session.answer(event.permission.id, null);
    }
    if (json || event.type !== "update" || event.update.sessionUpdate !== "agent_message_chunk") return;
    const text = event.update.content.type === "text" ? event.update.content.text : "";
    process.stdout.write(text);
    shown += text;
  });
  const result = await prompt.result;
  await session.dispose();
  // After a gap, the whole answer was read from the transcript.
  if (!json) process.stdout.write(result.text.startsWith(shown) ? result.text.slice(shown.length) : `\n${result.text}`);
  if (!json && process.stdout.isTTY && /[^\n]$/.test(result.text)) process.stdout.write("\n");
  return result;
}

function report({ text, mode, reason, outcome, error }: Result, json: boolean): number {
  if (json) {
    const line = { text, mode, reason, outcome, error: error && { code: error.code, message: error.message } };
    process.stdout.write(`${JSON.stringify(line)}\n`);
  } else {
    if (reason) note(`${REASONS[reason]}, so Pylon fell back to an ordinary prompt.`);
    if (error || outcome === "cancelled") note(error?.message ?? "The turn was cancelled.");
  }
  if (error) return EXIT_CODES.get(error.code) ?? 1;
  if (outcome === "cancelled") return INTERRUPTED;
  return outcome === "completed" ? 0 : 1;
}

function note(message: string): void {
  process.stderr.write(`pylon: ${message}\n`);
}
