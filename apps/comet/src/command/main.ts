import { addAbortSignal } from "node:stream";
import { text as readAll } from "node:stream/consumers";
import { Failure, failureOf } from "../failure.js";
import { type Report, run } from "../run.js";
import { HELP, readArguments } from "./arguments.js";

const REFUSED = { outcome: "refused", exitCode: 7 };
const LOST = { outcome: "failed", exitCode: 6 };
const OUTCOMES_BY_CODE = new Map([
  ["usage", { outcome: "failed", exitCode: 2 }],
  ["timeout", { outcome: "timeout", exitCode: 3 }],
  ["output_limit", { outcome: "output_limit", exitCode: 1 }],
  ["permission_denied", { outcome: "failed", exitCode: 5 }],
  ["session_lost", LOST],
  ["session_blocked", LOST],
  ["sdk_feature_missing", REFUSED],
  ["incompatible_daemon", REFUSED],
  ["capability_not_offered", REFUSED],
  ["capability_not_proved", REFUSED],
  ["invalid_capabilities", REFUSED],
  ["invalid_attach_result", REFUSED],
  ["interrupted", { outcome: "interrupted", exitCode: 130 }],
]);

/** Runs `comet`, and gives its exit code once all output is written. */
export async function main(args: string[]): Promise<number> {
  const stop = new AbortController();
  // A second signal finds no handler, and ends the process without waiting for the cleanup.
  for (const name of ["SIGINT", "SIGTERM"])
    process.once(name, () => stop.abort(new Failure("interrupted", "Interrupted.")));
  let report: Report;
  try {
    const request = readArguments(args);
    if (request === "help") return write(process.stdout, HELP).then(() => 0);
    const timeout = new Failure("timeout", "The turn did not end in time. Raise --timeout.");
    setTimeout(() => stop.abort(timeout), request.timeoutMs);
    const text = request.text === "-" ? await readAll(addAbortSignal(stop.signal, process.stdin)) : request.text;
    if (!text.trim()) throw new Failure("usage", "The prompt is empty. Give some text.");
    report = await run({ ...request, text }, stop.signal);
  } catch (error) {
    report = { text: "", cleanup: "none", failure: failureOf(stop.signal.reason ?? error) };
  }
  const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  return print(report, options.includes("--json"));
}

async function print({ text, cleanup, failure }: Report, json: boolean): Promise<number> {
  const { outcome, exitCode } = failure
    ? (OUTCOMES_BY_CODE.get(failure.code) ?? { outcome: "failed", exitCode: 1 })
    : { outcome: "completed", exitCode: 0 };
  if (json) {
    const error = failure ? { code: failure.code, message: failure.message } : null;
    await write(process.stdout, `${JSON.stringify({ text, outcome, cleanup, error })}\n`);
    return exitCode;
  }
  await write(process.stdout, process.stdout.isTTY && /[^\n]$/.test(text) ? `${text}\n` : text);
  if (failure) await write(process.stderr, `comet: ${failure.message}\n`);
  if (cleanup === "unproved") {
    await write(
      process.stderr,
      "comet: The daemon did not prove that the session's agent is gone. Check `holdfast ls`.\n",
    );
  }
  return exitCode;
}

/** A reader that has gone is no failure of the turn. */
function write(stream: NodeJS.WriteStream, text: string): Promise<void> {
  return new Promise((resolve) => stream.once("error", () => {}).write(text, () => resolve()));
}
