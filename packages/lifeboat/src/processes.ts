/** The lifeboat imports nothing of Holdfast's, so it reads the process table itself, in the form that the contract gives. */
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** Identifies one process uniquely. A pid alone does not, because the OS reuses it. */
export interface ProcessIdentity {
  pid: number;
  startTime: string;
  bootId: string;
  /** The home directory that it was recorded for. A copy of a home names the same processes, but is another directory. */
  home?: string;
}

const IS_LINUX = process.platform === "linux";
let knownBootId: string | undefined;
let homePath = ".";

/** From now on, a process that was recorded for another home counts as ended, and so is never signalled. */
export function restrictToHome(path: string): void {
  homePath = path;
}

function homeId(): string | undefined {
  return fileId(homePath);
}

function fileId(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && `${stats.dev}:${stats.ino}`;
}

function read(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

function outputOf(program: string, ...args: string[]): string {
  try {
    return execFileSync(program, args, {
      encoding: "utf8",
      env: { LC_ALL: "C", TZ: "UTC" },
      maxBuffer: 2 ** 28,
    }).trim();
  } catch {
    return "";
  }
}

function bootId(): string {
  knownBootId ??= IS_LINUX
    ? read("/proc/sys/kernel/random/boot_id").trim()
    : outputOf("/usr/sbin/sysctl", "-n", "kern.bootsessionuuid");
  return knownBootId;
}

/** Returns undefined for a process that has ended, reaped or not. */
export function inspect(pid: number): { identity: ProcessIdentity; groupId: number } | undefined {
  const entry = (groupId: unknown, startTime = "") => ({
    identity: { pid, startTime, bootId: bootId(), home: homeId() },
    groupId: Number(groupId),
  });
  if (!IS_LINUX) {
    const [groupId, state, ...start] = outputOf(
      "/bin/ps",
      "-p",
      String(pid),
      "-o",
      "pgid=",
      "-o",
      "stat=",
      "-o",
      "lstart=",
    ).split(/\s+/);
    return state && !state.startsWith("Z") ? entry(groupId, start.join(" ")) : undefined;
  }
  const stat = read(`/proc/${pid}/stat`);
  // From field 3 of proc(5) on. A zombie's other threads may still hold its locks.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const hasEnded = stat === "" || ("ZX".includes(fields[0] ?? "") && Number(fields[17]) <= 1);
  return hasEnded ? undefined : entry(fields[2], fields[19]);
}

export function self(): ProcessIdentity {
  const identity = inspect(process.pid)?.identity;
  if (!identity?.bootId)
    throw new Error("The lifeboat cannot read the process table, so it can signal nothing safely.");
  return identity;
}

/** Whether it runs, for whichever home. */
export function isRunning(given: ProcessIdentity | undefined): given is ProcessIdentity {
  if (!given || !Number.isInteger(given.pid) || given.pid <= 1 || given.bootId !== bootId()) return false;
  const found = inspect(given.pid)?.identity;
  return found !== undefined && found.startTime === given.startTime;
}

/** Whether it runs, and was not recorded for another home. */
export function isAlive(given: ProcessIdentity | undefined): given is ProcessIdentity {
  return isRunning(given) && (given.home === undefined || given.home === homeId());
}

/** Whether it runs as this home's daemon. 0.2.0 recorded no home, so its daemon must name this one, or have its lock open. */
export function isOwnDaemon(given: ProcessIdentity | undefined): given is ProcessIdentity {
  if (!isAlive(given)) return false;
  const { pid, home } = given;
  return home !== undefined || `${commandLineOf(pid)} `.includes(` --home ${homePath} `) || hasLockOpen(pid);
}

function commandLineOf(pid: number): string {
  return IS_LINUX
    ? read(`/proc/${pid}/cmdline`).replaceAll("\0", " ")
    : outputOf("/bin/ps", "-ww", "-p", String(pid), "-o", "command=");
}

function hasLockOpen(pid: number): boolean {
  const lock = join(homePath, "daemon.lock");
  if (!IS_LINUX) return outputOf("/usr/sbin/lsof", "-t", "-a", "-p", String(pid), lock) !== "";
  try {
    const id = fileId(lock);
    return id !== undefined && readdirSync(`/proc/${pid}/fd`).some((fd) => fileId(`/proc/${pid}/fd/${fd}`) === id);
  } catch {
    return false;
  }
}

/** The only way in which the lifeboat signals. With `group`, the process must be its group's leader. */
export function signal(
  identity: ProcessIdentity | undefined,
  name: NodeJS.Signals,
  whom: "process" | "group" = "process",
): void {
  try {
    if (isAlive(identity)) process.kill(whom === "group" ? -identity.pid : identity.pid, name);
  } catch {
    // It has just ended.
  }
}

/** The processes whose command lines hold `text`, with a space between arguments. */
export function findByCommandLine(text: string): ProcessIdentity[] {
  const lines = IS_LINUX
    ? readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? `${name} ${commandLineOf(Number(name))}` : []))
    : outputOf("/bin/ps", "-Aww", "-o", "pid=", "-o", "command=").split("\n");
  return lines.flatMap((line) => (line.includes(text) && inspect(Number.parseInt(line, 10))?.identity) || []);
}
