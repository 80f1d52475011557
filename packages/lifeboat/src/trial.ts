/** Tries a candidate on a scratch home, while the old daemon serves. */
import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { daemonArguments, type Launch, launchProgram } from "./daemons.js";
import { Failure, messageOf } from "./failure.js";
import { writeSynced } from "./home.js";
import { findByCommandLine, isAlive, type ProcessIdentity, signal } from "./processes.js";
import { call, isNotListening, type Readiness, requestReadiness } from "./wire.js";

const POLL_MS = 20;
const LOG_TAIL_CHARS = 1000;
/** Leaves room for the names of the sockets inside. */
const MAX_TEMP_PATH_BYTES = 40;
/** The file that names each of a trial's processes. */
const RECORDS = { daemon: "trial.json", version: "trial-version.json", exec: "trial-exec.json" } as const;

export type TrialProcess = keyof typeof RECORDS;

export function scratchHomeFor(changeId: string): string {
  const temp = realpathSync(tmpdir());
  return join(
    Buffer.byteLength(temp) <= MAX_TEMP_PATH_BYTES ? temp : realpathSync("/tmp"),
    `hf-trial-${changeId.slice(-12)}`,
  );
}

/** Runs the candidate's program, once its process is on record for {@link clearTrial}. */
export async function launchInTrial(
  release: string,
  scratchHome: string,
  name: TrialProcess,
  args: string[],
  env?: NodeJS.ProcessEnv,
): Promise<Launch> {
  const outputs = { stdout: stdoutOf(scratchHome, name), stderr: stderrOf(scratchHome, name) };
  const launch = await launchProgram(release, args, { ...outputs, env });
  writeSynced(join(scratchHome, RECORDS[name]), JSON.stringify(launch.process));
  launch.proceed();
  return launch;
}

export function stdoutOf(scratchHome: string, name: TrialProcess): string {
  return join(scratchHome, `${name}.out`);
}

function stderrOf(scratchHome: string, name: TrialProcess): string {
  return join(scratchHome, `${name}.log`);
}

/** The end of what a trial's process wrote. */
export function outputTail(scratchHome: string, name: TrialProcess): string {
  const outputs = [stdoutOf(scratchHome, name), stderrOf(scratchHome, name)];
  return outputs
    .map((path) => readFileSync(path, "utf8"))
    .join("")
    .slice(-LOG_TAIL_CHARS)
    .trim();
}

/** Starts the candidate and gives its readiness, or throws why not. */
export async function startTrial(release: string, scratchHome: string, timeoutMs: number): Promise<Readiness> {
  mkdirSync(scratchHome, { mode: 0o700 });
  const daemon = await launchInTrial(release, scratchHome, "daemon", daemonArguments(scratchHome));
  let problem = "It does not listen.";
  for (const deadline = performance.now() + timeoutMs; performance.now() < deadline; await delay(POLL_MS)) {
    if (!isAlive(daemon.process)) {
      throw new Error(
        `It ${(await daemon.exit).text} before it was ready. ${outputTail(scratchHome, "daemon")}`.trim(),
      );
    }
    try {
      const answer = await requestReadiness(socketIn(scratchHome), deadline - performance.now());
      if (answer.ready === true) return answer;
      problem = "It says that it is not ready.";
    } catch (error) {
      if (error instanceof Failure && error.code === "unknown_command")
        throw new Error("It is older than the readiness contract, so it cannot be watched. Deploy a later release.");
      if (!isNotListening(error)) problem = messageOf(error);
    }
  }
  throw new Error(`It was not ready in ${timeoutMs / 1000} s: ${problem}`);
}

/** A whole turn with the shell agent. The answer is not in the prompt, so an echo of the prompt cannot pass. */
export async function runTrialTurn(scratchHome: string, timeoutMs: number): Promise<void> {
  const send = <Result>(command: object): Promise<Result> => call(socketIn(scratchHome), command, timeoutMs);
  const { activeSessionId } = await send<{ activeSessionId: string }>({ type: "create", config: { cwd: scratchHome } });
  const mark = randomUUID();
  await send({ type: "prompt_and_wait", activeSessionId, message: `echo $((6 * 7))-${mark}` });
  const transcript = JSON.stringify(await send({ type: "get_messages", activeSessionId }));
  if (!transcript.includes(`42-${mark}`)) throw new Error("The turn did not give the command's output.");
  await send({ type: "kill", activeSessionId });
}

/** Ends whatever a trial started, also one that another process began. An agent ends with its holder's pipes. */
export function clearTrial(scratchHome: string): void {
  for (const record of Object.values(RECORDS)) {
    try {
      signal(JSON.parse(readFileSync(join(scratchHome, record), "utf8")) as ProcessIdentity, "SIGKILL", "group");
    } catch {
      // Its program never ran.
    }
  }
  // A daemon by its arguments, and a holder by its socket. Whoever only reads the trial's log names the home too.
  for (const mark of [daemonArguments(scratchHome).join(" "), `${scratchHome}/run/`]) {
    for (const each of findByCommandLine(mark)) signal(each, "SIGKILL");
  }
  rmSync(scratchHome, { recursive: true, force: true, maxRetries: 5 });
}

export function socketIn(home: string): string {
  return join(home, "run", "daemon.sock");
}
