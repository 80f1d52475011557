import { type ChildProcess, spawn } from "node:child_process";
import { EventEmitter } from "node:events";
import { accessSync, closeSync, constants as fsConstants, openSync, statSync } from "node:fs";
import { constants } from "node:os";
import { isAbsolute, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { ShellCommandResult } from "./index.js";
import { OutputPipe } from "./output-pipe.js";
import { listProcesses, signalProcess, withDescendants } from "./processes.js";
import {
  BASH,
  commandScript,
  IDLE_REQUEST,
  POSIX_SH,
  parseReport,
  type Report,
  type ShellDialect,
  settleScript,
  setUpScript,
  startEnvironment,
  UNWIND_SIGNAL,
} from "./script.js";

const POLL_MS = 25;
/** What each process of a cancelled command gets, by the milliseconds since it was first seen. */
const CANCEL_SIGNALS = new Map<number, NodeJS.Signals>([
  [0, "SIGINT"],
  [500, "SIGTERM"],
  [1500, "SIGKILL"],
]);
/** How often a shell that has not answered since a cancel is asked again, and when it is killed. */
const RETRY_MS = 250;
const GIVE_UP_AFTER_MS = 5000;
/** When the agent ends: how long its processes have between SIGTERM and SIGKILL. */
const STOP_GRACE_MS = 500;
const MAX_REPORT_LENGTH = 256;
const CANCELLED_STATUS = 130;

/** One persistent shell, which runs one command at a time. */
export class Shell {
  /** Rejects if the shell cannot start. */
  readonly ready: Promise<void>;
  /** The shell's exit status. */
  readonly exited: Promise<number>;
  readonly #dialect: ShellDialect;
  readonly #output: OutputPipe;
  readonly #child: ChildProcess;
  /** The process group that is ours alone, if there is one. */
  readonly #group: number;
  readonly #reports = new EventEmitter<{ report: [Report | undefined] }>();
  #exitStatus: number | undefined;
  #lastStatus = 0;
  #lastJob = "";
  /** The children that earlier commands left running, which a cancel spares. */
  #jobs = new Set<number>();

  constructor(cwd: string, onOutput: (text: string) => Promise<void>) {
    if (!statSync(cwd).isDirectory()) throw new Error("it is not a directory");
    const bash = findBash();
    this.#dialect = bash ? BASH : POSIX_SH;
    this.#output = new OutputPipe(onOutput);
    // Under a holder there is no terminal. Where there is one, the shell and its commands must not reach it.
    const detached = hasTerminal();
    this.#child = spawn(bash ?? "/bin/sh", this.#dialect.args, {
      cwd,
      detached,
      argv0: bash ? "bash" : "sh",
      env: { ...startEnvironment(process.env), PWD: cwd },
      stdio: ["pipe", "pipe", "ignore", this.#output.writeFd],
    });
    this.#group = (detached && this.#child.pid) || process.pid;
    this.#child.stdin?.on("error", () => {});
    this.#readReports();
    this.exited = new Promise((resolve) => {
      this.#child.on("exit", (code, signal) => {
        this.#exitStatus = signal ? 128 + constants.signals[signal] : (code as number);
        this.#reports.emit("report", undefined);
        resolve(this.#exitStatus);
      });
    });
    this.ready = new Promise((resolve, reject) => {
      this.#child.on("error", reject);
      this.#request(setUpScript(this.#dialect, process.env), "idle").then((idle) =>
        idle ? resolve() : reject(new Error(`it exited with status ${this.#exitStatus}`)),
      );
    });
  }

  /** Resolves when the command has ended and all its output is delivered. */
  async run(command: string, cancel: AbortSignal): Promise<ShellCommandResult> {
    if (!cancel.aborted) await this.#execute(command, cancel);
    if (cancel.aborted) this.#lastStatus = CANCELLED_STATUS;
    await this.#output.drain();
    if (this.#exitStatus !== undefined) return { exitCode: this.#exitStatus, shellExited: true };
    return { exitCode: this.#lastStatus };
  }

  /** Ends the shell and all that it started. */
  async stop(): Promise<void> {
    let left = new Set<number>();
    this.#child.stdin?.end();
    for (let waitedMs = 0; waitedMs < GIVE_UP_AFTER_MS; waitedMs += POLL_MS) {
      const ours = withDescendants(
        listProcesses(),
        ({ pid, group }) => pid === process.pid || group === this.#group || left.has(pid) || this.#jobs.has(pid),
      );
      left = new Set(ours.filter((pid) => pid !== process.pid));
      if (left.size === 0) return;
      if (waitedMs === 0) for (const pid of left) signalProcess(pid, "SIGTERM");
      if (waitedMs >= STOP_GRACE_MS) for (const pid of left) signalProcess(pid, "SIGKILL");
      await sleep(POLL_MS);
    }
  }

  async #execute(command: string, cancel: AbortSignal): Promise<void> {
    const started = this.#request(commandScript(this.#dialect, command, this.#lastStatus), "started");
    const cancelled = new Promise<void>((resolve) => cancel.addEventListener("abort", () => resolve()));
    // Only a command that broke the shell for good, as by redefining `command`, keeps the next from starting.
    const stuck = cancelled.then(() => sleep(GIVE_UP_AFTER_MS, "stuck" as const));
    if ((await Promise.race([started, stuck])) === "stuck") this.#child.kill("SIGKILL");

    const idle = this.#request(IDLE_REQUEST, "idle");
    if (!(await Promise.race([idle, cancelled])) && this.#exitStatus === undefined) await this.#interrupt(idle);
    const report = await idle;
    if (!report) return;
    this.#lastStatus = report.status;
    if (report.lastJob === this.#lastJob) return;
    this.#lastJob = report.lastJob;
    const children = listProcesses().filter(({ parent }) => parent === this.#child.pid);
    this.#jobs = new Set(children.map(({ pid }) => pid));
  }

  /** Makes the shell drop the rest of its command, and ends the command's processes with escalating signals. */
  async #interrupt(idle: Promise<unknown>): Promise<void> {
    let isIdle = false;
    void idle.then(() => {
      isIdle = true;
    });
    // First, so that the shell runs nothing more once the process that it waits for has ended.
    this.#child.kill(UNWIND_SIGNAL);
    let agesMs = new Map<number, number>();
    let stuckMs = 0;
    while (stuckMs < GIVE_UP_AFTER_MS) {
      const targets = withDescendants(
        listProcesses(),
        ({ pid, parent }) => agesMs.has(pid) || (parent === this.#child.pid && !this.#jobs.has(pid)),
      );
      if (isIdle && targets.length === 0) break;
      agesMs = new Map(targets.map((pid) => [pid, (agesMs.get(pid) ?? -POLL_MS) + POLL_MS]));
      for (const [pid, ageMs] of agesMs) {
        const signal = CANCEL_SIGNALS.get(ageMs);
        if (signal) signalProcess(pid, signal);
      }
      await sleep(POLL_MS);
      if (this.#output.hasBackPressure && !isIdle) continue;
      stuckMs += POLL_MS;
      if (isIdle || targets.length > 0 || stuckMs % RETRY_MS !== 0) continue;
      // The shell may be blocked in a builtin, be a program that it became by `exec`, or have missed the request.
      this.#child.kill("SIGINT");
      this.#child.stdin?.write(`\n${IDLE_REQUEST}`);
    }
    if (isIdle) await this.#settle();
    else this.#child.kill("SIGKILL");
  }

  /** Waits out late signals and reports, so that none reaches the next command. */
  async #settle(): Promise<void> {
    const token = String(process.hrtime.bigint());
    const script = settleScript(token);
    const again = setInterval(() => this.#child.stdin?.write(script), RETRY_MS);
    const giveUp = setTimeout(() => this.#child.kill("SIGKILL"), GIVE_UP_AFTER_MS);
    await this.#request(script, "settled", (report) => report.token === token);
    clearInterval(again);
    clearTimeout(giveUp);
  }

  /** Sends `script`, and resolves with the next report of that type, or with nothing once the shell has exited. */
  #request<Type extends Report["type"], Answer extends Extract<Report, { type: Type }>>(
    script: string,
    type: Type,
    accepts: (report: Answer) => boolean = () => true,
  ): Promise<Answer | undefined> {
    if (this.#exitStatus !== undefined) return Promise.resolve(undefined);
    this.#child.stdin?.write(script);
    return new Promise((resolve) => {
      const listener = (report: Report | undefined): void => {
        if (report && !(report.type === type && accepts(report as Answer))) return;
        this.#reports.off("report", listener);
        resolve(report as Answer | undefined);
      };
      this.#reports.on("report", listener);
    });
  }

  #readReports(): void {
    let partial = "";
    this.#child.stdout?.setEncoding("latin1").on("data", (text: string) => {
      const lines = (partial + text).split("\n");
      partial = (lines.pop() as string).slice(-MAX_REPORT_LENGTH);
      for (const report of lines.map(parseReport)) if (report) this.#reports.emit("report", report);
    });
  }
}

function findBash(): string | undefined {
  const directories = (process.env.PATH || "/usr/bin:/bin").split(":").filter((directory) => isAbsolute(directory));
  return directories
    .map((directory) => join(directory, "bash"))
    .find((path) => {
      try {
        accessSync(path, fsConstants.X_OK);
        return statSync(path).isFile();
      } catch {
        return false;
      }
    });
}

function hasTerminal(): boolean {
  try {
    closeSync(openSync("/dev/tty", "r"));
    return true;
  } catch {
    return false;
  }
}
