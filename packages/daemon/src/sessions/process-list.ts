/** Lists the machine's live processes without making the daemon's thread wait. */
import { execFile } from "node:child_process";
import { uptime } from "node:os";
import { promisify } from "node:util";
import { identify, type ProcessIdentity } from "@holdfast/holder";
import { readProcfs } from "./procfs-reader.js";

export interface LiveProcess {
  identity: ProcessIdentity;
  /** In milliseconds since the epoch. It may be early by 10 ms on Linux, and by a second on macOS. */
  startedAtMs: number;
  parentPid: number;
  groupId: number;
  /** The id of its POSIX session, which macOS does not show. */
  posixSessionId?: number;
  /** Its command line. macOS shows no quoting, so there an argument with spaces comes in pieces. */
  args: string[];
}

/** `variables` has those of the wanted ones that it was started with. Another user's process shows none. */
export type ListedProcess = LiveProcess & { variables: Partial<Record<string, string>> };

/** Linux gives times in /proc in hundredths of a second, whatever its own clock's rate. */
const TICK_MS = 10;
const MAX_PS_BYTES = 256 * 1024 * 1024;

let bootId: string | undefined;

function identityOf(pid: number, startTime: string): ProcessIdentity {
  bootId ??= identify(process.pid).bootId;
  return { pid, startTime, bootId };
}

export function listProcesses(wanted: readonly string[]): Promise<ListedProcess[]> {
  return process.platform === "linux" ? listFromProcfs(wanted) : listFromPs(wanted);
}

async function listFromProcfs(wanted: readonly string[]): Promise<ListedProcess[]> {
  const bootedAtMs = Date.now() - uptime() * 1000;
  return (await readProcfs(wanted)).flatMap(({ pid, stat, cmdline, environment }) => {
    // Numbered as in proc(5). Field 2, the name, may hold spaces and brackets.
    const afterName = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const field = (number: number): number => Number(afterName[number - 3]);
    if (stat === "" || ("ZX".includes(afterName[0] as string) && field(20) <= 1)) return [];
    return {
      identity: identityOf(pid, String(field(22))),
      startedAtMs: Math.round(bootedAtMs + field(22) * TICK_MS),
      parentPid: field(4),
      groupId: field(5),
      posixSessionId: field(6),
      args: cmdline.replace(/\0+$/, "").split("\0"),
      variables: pick(environment, wanted),
    };
  });
}

async function listFromPs(wanted: readonly string[]): Promise<ListedProcess[]> {
  const [plain, withEnvironment] = await Promise.all([runPs([]), runPs(["-E"])]);
  return [...plain].flatMap(([pid, words]) => {
    const [parentPid, groupId, state] = words;
    if (!state || state.startsWith("Z")) return [];
    const startTime = words.slice(3, 8).join(" ");
    // `-E` adds the environment after the arguments, which must not pass for it.
    const longer = withEnvironment.get(pid) ?? [];
    const isSame = words.every((word, index) => index < 3 || word === longer[index]);
    return {
      identity: identityOf(pid, startTime),
      startedAtMs: Date.parse(`${startTime} UTC`),
      parentPid: Number(parentPid),
      groupId: Number(groupId),
      args: words.slice(8),
      variables: pick(isSame ? longer.slice(words.length) : [], wanted),
    };
  });
}

async function runPs(flags: string[]): Promise<Map<number, string[]>> {
  const columns = ["pid", "ppid", "pgid", "stat", "lstart", "command"].flatMap((name) => ["-o", `${name}=`]);
  // The zone and locale in which holders spell a start time.
  const options = { env: { LC_ALL: "C", TZ: "UTC" }, maxBuffer: MAX_PS_BYTES };
  const { stdout } = await promisify(execFile)("/bin/ps", ["-A", "-ww", ...flags, ...columns], options);
  const rows = stdout.split("\n").map((line) => line.trim().split(/\s+/));
  return new Map(rows.map(([pid, ...words]) => [Number(pid), words]));
}

function pick(environment: readonly string[], wanted: readonly string[]): ListedProcess["variables"] {
  return Object.fromEntries(
    wanted.flatMap((name) => {
      const entry = environment.find((each) => each.startsWith(`${name}=`));
      return entry === undefined ? [] : [[name, entry.slice(name.length + 1)]];
    }),
  );
}
