/** The part of a trial that asks a candidate what the `holdfast` command and the SDK will ask of it. */
import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { launchInTrial, outputTail, socketIn, stdoutOf } from "./trial.js";
import { readHello } from "./wire.js";

const LIFECYCLE_CONTRACT = 1;
/** The `holdfast` command waits this long for a release's version too. */
const VERSION_TIMEOUT_MS = 5000;

/** Throws unless a client could start the trial's daemon, and open a session on it. */
export async function runTrialCommands(release: string, scratchHome: string, timeoutMs: number): Promise<void> {
  // The user's own settings must not lead the command to another daemon or agent.
  const config = join(scratchHome, "config.json");
  writeFileSync(config, "{}");
  const env = { HOLDFAST_CONFIG: config, HOLDFAST_BIN: undefined, HOLDFAST_SOCKET: undefined };

  /** Gives its stdout. One that does not end is left for `clearTrial`. */
  async function run(name: "version" | "exec", args: string[], limitMs: number): Promise<string> {
    const command = await launchInTrial(release, scratchHome, name, args, env);
    const exit = await Promise.race([command.exit, delay(limitMs, undefined, { ref: false })]);
    if (exit?.isClean) return readFileSync(stdoutOf(scratchHome, name), "utf8");
    const outcome = exit?.text ?? `did not end in ${limitMs / 1000} s`;
    throw new Error(`Its ${name} --json ${outcome}. ${outputTail(scratchHome, name)}`.trim());
  }

  if (!objectsIn(await run("version", ["version", "--json"], VERSION_TIMEOUT_MS)).some(meetsContract))
    throw new Error(`Its version --json reports no lifecycle contract of ${LIFECYCLE_CONTRACT} or more.`);
  if (!meetsContract(await readHello(socketIn(scratchHome), timeoutMs)))
    throw new Error(`Its daemon's hello reports no lifecycle contract of ${LIFECYCLE_CONTRACT} or more.`);
  if (!objectsIn(readFileSync(stdoutOf(scratchHome, "daemon"), "utf8")).some(({ ready }) => ready === true))
    throw new Error("Its daemon did not say on stdout that it is ready, so no client could start it.");

  const mark = randomUUID();
  const exec = ["exec", "--json", "--agent", "shell", "--no-project", "--cwd", scratchHome, `echo $((6 * 7))-${mark}`];
  if (!(await run("exec", ["--home", scratchHome, ...exec], timeoutMs)).includes(`42-${mark}`))
    throw new Error("Its exec did not give the command's output.");
}

function meetsContract({ lifecycleContract }: { lifecycleContract?: unknown }): boolean {
  return Number.isSafeInteger(lifecycleContract) && (lifecycleContract as number) >= LIFECYCLE_CONTRACT;
}

/** A wrapper script may print lines of its own. */
function objectsIn(output: string): Record<string, unknown>[] {
  return [output, ...output.split("\n")].flatMap((text) => {
    try {
      return [Object(JSON.parse(text))];
    } catch {
      return [];
    }
  });
}
