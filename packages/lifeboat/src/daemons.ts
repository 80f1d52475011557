/** Starts, watches and stops daemons. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { messageOf } from "./failure.js";
import { inspect, isOwnDaemon, type ProcessIdentity, signal } from "./processes.js";
import { programOf } from "./releases.js";
import type { Observation } from "./state.js";
import { call, isNotListening, type Readiness, requestReadiness } from "./wire.js";

/** Relative to the home. */
const SOCKET = "run/daemon.sock";
const PROBE_TIMEOUT_MS = 2000;
/** The program waits for a line on stdin, so a lifeboat that dies before it records the process leaves nothing running. */
const START_GATE_SCRIPT = 'read -r _ && exec "$@" </dev/null';

export interface Launch {
  process: ProcessIdentity;
  exit: Promise<NonNullable<Observation["startedExit"]>>;
  /** Lets the program run. */
  proceed(): void;
}

export function daemonArguments(home: string): string[] {
  return ["--home", home, "--json", "daemon", "run"];
}

export interface LaunchOptions {
  /** The files that its output is added to. */
  stdout: string;
  stderr: string;
  /** Overrides variables of the lifeboat's own environment. */
  env?: NodeJS.ProcessEnv;
}

/** Makes the process for a release's daemon. With `--json`, a daemon gives its refusal on stdout. */
export function launch(release: string, home: string, logPath: string): Promise<Launch> {
  return launchProgram(release, daemonArguments(home), { stdout: logPath, stderr: logPath });
}

/** Makes a process for a release's program, in a session of its own so that it outlives the lifeboat. */
export async function launchProgram(release: string, args: string[], options: LaunchOptions): Promise<Launch> {
  const outputs = [options.stdout, options.stderr].map((path) => openSync(path, "a", 0o600));
  // A service manager's PATH may have no Node.
  const PATH = [process.env.PATH, dirname(process.execPath)].filter(Boolean).join(delimiter);
  const child = spawn("/bin/sh", ["-c", START_GATE_SCRIPT, "sh", programOf(release), ...args], {
    cwd: "/",
    env: { ...process.env, PATH, ...options.env },
    detached: true,
    stdio: ["pipe", ...outputs],
  });
  for (const output of outputs) closeSync(output);
  const exit: Launch["exit"] = new Promise((resolve) => {
    child.on("exit", (code, name) =>
      resolve({ isClean: code === 0, text: name ? `was killed by ${name}` : `exited with status ${code}` }),
    );
  });
  await once(child, "spawn");
  const identity = inspect(child.pid as number)?.identity;
  if (!identity) throw new Error("A new process ended at once.");
  return { process: identity, exit, proceed: () => void child.stdin?.on("error", () => {}).end("\n") };
}

/** The daemon that holds the home's lock, by its own record. The record counts only if a live process matches it in full. */
function lockHolder(): ProcessIdentity | undefined {
  try {
    const identity = JSON.parse(readFileSync(join("run", "daemon.json"), "utf8")) as ProcessIdentity;
    return isOwnDaemon(identity) ? identity : undefined;
  } catch {
    return undefined;
  }
}

export function readiness(): Promise<Readiness> {
  return requestReadiness(SOCKET, PROBE_TIMEOUT_MS);
}

/** With `isStopping`, a known daemon gets no readiness request, which could only delay its exit. */
export async function observeDaemons(
  started: ProcessIdentity | undefined,
  isStopping: boolean,
): Promise<Pick<Observation, "startedIsAlive" | "anyIsAlive" | "answer">> {
  const isKnown = (): boolean => isOwnDaemon(started) || lockHolder() !== undefined;
  let answer: Observation["answer"] = "It does not listen.";
  let listens = isStopping && isKnown();
  try {
    if (!listens) {
      const { ready, pid, holders } = await readiness();
      // A release's program may be a script, with the daemon as its child.
      const isFromStarted = isOwnDaemon(started) && inspect(pid)?.groupId === started.pid;
      answer = { isReady: ready === true, isFromStarted, unreachableHolders: holders.unreachable };
      listens = true;
    }
  } catch (error) {
    listens = !isNotListening(error);
    if (listens) answer = messageOf(error);
  }
  return { startedIsAlive: isOwnDaemon(started), anyIsAlive: listens || isKnown(), answer };
}

export async function requestStop(started: ProcessIdentity | undefined): Promise<void> {
  const holder = lockHolder();
  if (holder) signal(holder, "SIGUSR2");
  else if (isOwnDaemon(started)) signal(started, "SIGKILL", "group");
  // A daemon that predates the readiness contract wrote no record, so it is stopped by a command.
  else await call(SOCKET, { type: "stop_daemon", reason: "update" }, PROBE_TIMEOUT_MS).catch(() => {});
}

/** Holders have groups of their own, and are not touched. */
export function kill(started: ProcessIdentity | undefined): void {
  signal(lockHolder(), "SIGKILL");
  if (isOwnDaemon(started)) signal(started, "SIGKILL", "group");
}
