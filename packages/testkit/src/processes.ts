import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 10;

/** A process that has not ended. */
export interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
  commandLine: string;
}

/** Every live process but this one. Linux is asked directly, since small containers have no `ps`. */
export function listProcesses(): ProcessRow[] {
  return (process.platform === "linux" ? linesFromProc() : linesFromPs()).flatMap((line) => {
    const [, pid, parent, group, commandLine = ""] = /^\s*(\d+) +[^Z\s]\S* +(\d+) +(\d+) (.*)$/s.exec(line) ?? [];
    if (pid === undefined || Number(pid) === process.pid) return [];
    return [{ pid: Number(pid), parent: Number(parent), group: Number(group), commandLine }];
  });
}

/** Whether another process has this id and has not ended. Unlike `process.kill(pid, 0)`, it is false for a zombie. */
export function isProcessRunning(pid: number): boolean {
  return listProcesses().some((row) => row.pid === pid);
}

/** Signals a process, or with a negative id a group, unless it has ended. */
export function signalIfRunning(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    // macOS answers EPERM for a group of zombies.
    if (!["ESRCH", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
  }
}

/** Resolves once `isDone` holds, and with false if it does not within `timeoutMs`. */
export async function pollUntil(isDone: () => boolean, timeoutMs = Number.POSITIVE_INFINITY): Promise<boolean> {
  const deadline = performance.now() + timeoutMs;
  while (!isDone()) {
    if (performance.now() > deadline) return false;
    await sleep(POLL_MS);
  }
  return true;
}

/** Each line is a pid, a state, a parent, a group and a command line. */
function linesFromProc(): string[] {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => {
      try {
        const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
        const commandLine = readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ");
        return [pid, ...stat.slice(stat.lastIndexOf(")") + 2).split(" ", 3), commandLine].join(" ");
      } catch {
        return "";
      }
    });
}

function linesFromPs(): string[] {
  const columns = ["pid=", "stat=", "ppid=", "pgid=", "args="].flatMap((column) => ["-o", column]);
  return execFileSync("/bin/ps", ["-Aww", ...columns], { encoding: "utf8", maxBuffer: 64 * 1024 * 1024 }).split("\n");
}
