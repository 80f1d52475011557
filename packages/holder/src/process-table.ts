import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

/** Names one process for good. A pid alone does not, because the OS uses it again. */
export interface ProcessIdentity {
  pid: number;
  /** Opaque: only compared for equality. */
  startTime: string;
  /** Opaque: differs after a reboot. */
  bootId: string;
}

export interface ProcessEntry {
  groupId: number;
  startTime: string;
  /** False for a zombie, which can do nothing more and may never be reaped. */
  running: boolean;
}

interface ProcessTable {
  bootId(): string;
  find(pid: number): ProcessEntry | undefined;
  all(): ProcessEntry[];
}

const procfs: ProcessTable = {
  bootId: () => readFileSync("/proc/sys/kernel/random/boot_id", "latin1").trim(),
  find(pid) {
    let stat: string;
    try {
      stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    } catch (error) {
      // The last two come from other users' processes under `hidepid`, and those are none of ours.
      if (["ENOENT", "ESRCH", "EACCES", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? ""))
        return undefined;
      throw error;
    }
    // Numbered as in proc(5). Field 2, the name, may hold spaces and brackets.
    const afterName = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const field = (number: number): string => afterName[number - 3] ?? "";
    // A process shows as a zombie once its first thread ends, while the others still run and hold its files.
    const ended = "ZX".includes(field(3)) && Number(field(20)) <= 1;
    return { groupId: Number(field(5)), startTime: field(22), running: !ended };
  },
  all: () => readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) && procfs.find(Number(name))) || []),
};

const ps: ProcessTable = {
  bootId: () => outputOf("/usr/sbin/sysctl", ["-n", "kern.bootsessionuuid"]).trim(),
  find: (pid) => listWithPs(["-p", String(pid)])[0],
  all: () => listWithPs(["-A"]),
};

function listWithPs(selection: string[]): ProcessEntry[] {
  const listing = outputOf("/bin/ps", [...selection, "-o", "pgid=", "-o", "stat=", "-o", "lstart="]);
  return listing.split("\n").flatMap((line) => {
    const [groupId, state, ...start] = line.trim().split(/\s+/);
    return state ? { groupId: Number(groupId), startTime: start.join(" "), running: !state.startsWith("Z") } : [];
  });
}

function outputOf(program: string, args: string[]): string {
  // A fixed zone and locale, so that every process spells a start time alike.
  const result = spawnSync(program, args, { encoding: "utf8", env: { LC_ALL: "C", TZ: "UTC" } });
  if (result.error) throw result.error;
  // `ps` fails silently when it selects nothing, which is an answer.
  if (result.signal || (result.status !== 0 && result.stderr)) throw new Error(`${program} failed: ${result.stderr}`);
  return result.stdout;
}

export const processTable: ProcessTable = process.platform === "linux" ? procfs : ps;

let bootId: string | undefined;

export function currentBootId(): string {
  bootId ??= processTable.bootId();
  return bootId;
}

/** The identity of this process, or of a child that it has not yet reaped: no other pid is safe to ask about. */
export function identify(pid: number): ProcessIdentity {
  return { pid, startTime: processTable.find(pid)?.startTime ?? "", bootId: currentBootId() };
}

/** Whether this very process still runs. */
export function isRunning({ pid, startTime, bootId }: ProcessIdentity): boolean {
  const entry = bootId === currentBootId() ? processTable.find(pid) : undefined;
  return entry?.running === true && entry.startTime === startTime;
}
