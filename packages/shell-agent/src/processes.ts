import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

/** A process that has not ended. */
export interface LiveProcess {
  pid: number;
  parent: number;
  group: number;
}

/** Finds the system's own tools, whatever the client's PATH is. */
export function systemEnvironment(): NodeJS.ProcessEnv {
  return { PATH: ["/usr/bin", "/bin", process.env.PATH].filter(Boolean).join(":") };
}

/** Every live process. Linux is asked directly, since small containers have no `ps`. */
export function listProcesses(): LiveProcess[] {
  const rows = process.platform === "linux" ? rowsFromProc() : rowsFromPs();
  return rows
    .filter(([, state]) => state !== undefined && !state.startsWith("Z"))
    .map(([pid, , parent, group]) => ({ pid: Number(pid), parent: Number(parent), group: Number(group) }));
}

/** The processes that `isRoot` picks, and all their descendants. Parents come before their children. */
export function withDescendants(processes: LiveProcess[], isRoot: (each: LiveProcess) => boolean): number[] {
  const found = new Set(processes.filter(isRoot).map(({ pid }) => pid));
  for (const ancestor of found) {
    for (const { pid, parent } of processes) if (parent === ancestor) found.add(pid);
  }
  return [...found];
}

/** Signals a process that may have ended since it was listed, or may belong to another user by now. */
export function signalProcess(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "ESRCH" && code !== "EPERM") throw error;
  }
}

/** Each row is a pid, a state, a parent and a group. */
function rowsFromProc(): string[][] {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => {
      try {
        const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
        return [pid, ...stat.slice(stat.lastIndexOf(")") + 2).split(" ", 3)];
      } catch {
        return [];
      }
    });
}

function rowsFromPs(): string[][] {
  const columns = ["pid=", "stat=", "ppid=", "pgid="].flatMap((column) => ["-o", column]);
  const { pid, stdout } = spawnSync("ps", ["-A", ...columns], { env: systemEnvironment(), encoding: "latin1" });
  return (stdout ?? "")
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([each]) => Number(each) !== pid);
}
