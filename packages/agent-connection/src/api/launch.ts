import { type ChildProcess, execFile, spawn } from "node:child_process";
import { closeSync, existsSync, mkdirSync, openSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { DaemonCommandError } from "@holdfast/daemon-client";
import { daemonLogPath, isDaemonErrorCode, isRecord } from "@holdfast/protocol";
import { ConnectError } from "./errors.js";
import { currentReleaseOf, programOf } from "./program.js";
import type { DaemonTarget } from "./target.js";

const MAX_REPORT_LENGTH = 64 * 1024;
const VERIFY_TIMEOUT_MS = 10_000;
/** A shell with these starts the arguments that follow, and exits. */
const IN_BACKGROUND: readonly string[] = ["-c", '"$@" &', "sh"];
const ADDONS_NEED =
  "A native addon did not load: Holdfast needs macOS 13 or later, or Linux with glibc 2.29 or later (not musl, as on Alpine).";

/** `taken` means that another daemon has the home's lock, and `killed` that a signal ended this one. */
export type LaunchResult = "ready" | "taken" | "killed";

/** Starts one daemon in the background, and waits for the line in which it says how that went. */
export async function launchDaemon(target: DaemonTarget, timeoutMs: number): Promise<LaunchResult> {
  const program = programOf(target);
  if (program[0] === currentReleaseOf(target.home)) {
    if (!existsSync(program[0])) throw new ConnectError("daemon_program_not_found");
    await requireUnchanged(target);
  }
  const child = spawnDaemon(target, program);
  let timer: NodeJS.Timeout | undefined;
  return new Promise<LaunchResult>((settle, reject) => {
    let output = "";
    timer = setTimeout(() => {
      if (target.orphan) endGroup(child);
      else child.kill();
      reject(new ConnectError("daemon_start_timeout"));
    }, timeoutMs);
    child.on("error", () => reject(new ConnectError("daemon_program_not_found")));
    child.on("close", (_code, signal) => (signal ? settle("killed") : reject(new ConnectError("daemon_start_failed"))));
    child.stdout?.setEncoding("utf8").on("data", (text: string) => {
      // A wrapper script may print lines of its own first.
      const lines = (output + text).split("\n");
      output = (lines.pop() ?? "").slice(0, MAX_REPORT_LENGTH);
      const report = lines.map(readReport).find(Boolean);
      if (report instanceof Error) reject(report);
      else if (report) settle(report);
    });
  }).finally(() => {
    clearTimeout(timer);
    child.stdout?.destroy();
    child.unref();
  });
}

function spawnDaemon(target: DaemonTarget, [command, ...args]: readonly [string, ...string[]]): ChildProcess {
  const { home, env } = target;
  const log = openLog(home);
  try {
    // The daemon runs in `/`, so that it keeps no directory in use.
    const file = command.includes("/") ? resolve(command) : command;
    const daemonArgs = [...args, "--home", home, "--json", "daemon", "run"];
    const [program, programArgs] = target.orphan
      ? ["/bin/sh", [...IN_BACKGROUND, file, ...daemonArgs]]
      : [file, daemonArgs];
    return spawn(program, programArgs, { cwd: "/", env, detached: true, stdio: ["ignore", "pipe", log] });
  } catch {
    throw new ConnectError("daemon_program_not_found");
  } finally {
    closeSync(log);
  }
}

/** The shell is gone, but what it started is still in its group. */
function endGroup({ pid }: ChildProcess): void {
  try {
    if (pid) process.kill(-pid);
  } catch {
    // It has ended by itself.
  }
}

/** The home's lifeboat knows each release's hash. One that cannot say must not keep the daemon down. */
async function requireUnchanged({ home, env }: DaemonTarget): Promise<void> {
  const lifeboat = join(home, "lifeboat", "holdfast-lifeboat.mjs");
  const answer = await new Promise<string>((settle) => {
    const options = { env, timeout: VERIFY_TIMEOUT_MS };
    execFile(lifeboat, ["--home", home, "--json", "verify"], options, (_error, stdout) => settle(stdout));
  }).catch(() => "");
  if (!answer.includes('"release_changed"')) return;
  await appendFile(daemonLogPath(home), answer, { mode: 0o600 }).catch(() => {});
  throw new ConnectError("daemon_start_failed");
}

function openLog(home: string): number {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    return openSync(daemonLogPath(home), "a", 0o600);
  } catch {
    throw new DaemonCommandError({ code: "home_unusable" });
  }
}

function readReport(line: string): LaunchResult | Error | undefined {
  let report: unknown;
  try {
    report = JSON.parse(line);
  } catch {
    return undefined;
  }
  if (!isRecord(report)) return undefined;
  if (report.ready === true) return "ready";
  if (!isRecord(report.error)) return undefined;
  const { code } = report.error;
  if (code === "daemon_already_running") return "taken";
  if (isDaemonErrorCode(code)) return new DaemonCommandError({ code });
  const failure = new ConnectError("daemon_start_failed");
  if (code === "addon_not_loaded") failure.message += ` ${ADDONS_NEED}`;
  return failure;
}
