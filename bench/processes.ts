/** Runs and weighs processes. Memory and CPU time are read from Linux's /proc. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";

const CLOCK_TICK_MS = 10;
const QUIET_MS = 1000;

export interface RunOptions {
  env?: Record<string, string>;
  cwd?: string;
  input?: string;
  /** Ends the process. */
  signal?: AbortSignal;
  onText?(text: string): void;
}

/** Runs a whole process, in an empty environment unless one is given. */
export async function run(
  [command, ...args]: readonly string[],
  { env = {}, cwd, input, signal, onText }: RunOptions = {},
): Promise<void> {
  const child = spawn(command as string, args, { env, cwd, signal });
  let stderr = "";
  child.stdin.on("error", () => {}).end(input);
  child.stdout.setEncoding("utf8").on("data", (text: string) => onText?.(text));
  child.stderr.on("data", (text: Buffer) => (stderr += text));
  const [exitCode] = await once(child, "close");
  if (exitCode !== 0) throw new Error(`${args.join(" ")} exited with ${exitCode}.\n${stderr}`);
}

/** Does `end` if the benchmark is interrupted before the result is disposed of. */
export function ifInterrupted(end: () => void): Disposable {
  process.prependListener("exit", end);
  return { [Symbol.dispose]: () => void process.off("exit", end) };
}

export function scratchDirectory(): { path: string } & Disposable {
  const path = mkdtempSync(join(tmpdir(), "holdfast-bench-"));
  return { path, [Symbol.dispose]: () => rmSync(path, { recursive: true, force: true, maxRetries: 3 }) };
}

/** A process's own memory, with an equal share of what it shares. */
export function pssMiB(pid: number): number {
  return Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1]) / 1024;
}

/** The most that a process has had resident. */
export function peakMiB(pid: number): number {
  return Number(/^VmHWM:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

export function cpuMs(pid: number): number {
  const fields = statOf(pid);
  return (Number(fields[11]) + Number(fields[12])) * CLOCK_TICK_MS;
}

/** Nothing says when a daemon has done its upkeep, but it then uses little CPU. */
export async function untilQuiet(pid: number, shareOfCore = 0.1): Promise<void> {
  for (let before = Number.NEGATIVE_INFINITY; cpuMs(pid) - before > QUIET_MS * shareOfCore; await delay(QUIET_MS)) {
    before = cpuMs(pid);
  }
}

export function parentOf(pid: number): number {
  return Number(statOf(pid)[1]);
}

function statOf(pid: number): string[] {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}
