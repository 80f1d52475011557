import { currentBootId, type ProcessIdentity, processTable } from "./process-table.js";

const MAX_POLL_MS = 100;

/**
 * Ends the process group that `leader` leads or led: SIGTERM, then SIGKILL after `graceMs`. Resolves once no member
 * is seen to run. Signals nothing if the group is gone, the machine has rebooted, or the pid is now another process's.
 */
export function endProcessGroup(leader: ProcessIdentity, graceMs: number): Promise<void> {
  return endProcessGroupWithin(leader, graceMs, Number.POSITIVE_INFINITY);
}

/** As {@link endProcessGroup}, but stops waiting `killTimeoutMs` after SIGKILL. */
export async function endProcessGroupWithin(
  leader: ProcessIdentity,
  graceMs: number,
  killTimeoutMs: number,
): Promise<void> {
  // Negated, these would mean the caller's own group, every process, or a single one.
  if (!Number.isInteger(leader.pid) || leader.pid <= 1) throw new RangeError("A group leader's pid must be above 1.");
  if (leader.bootId !== currentBootId() || !isRunning(leader)) return;

  signalGroup(leader.pid, "SIGTERM");
  const killAtMs = monotonicMs() + graceMs;
  for (let pollMs = 1; ; pollMs = Math.min(pollMs * 2, MAX_POLL_MS)) {
    await new Promise((resolve) => setTimeout(resolve, pollMs));
    if (!isRunning(leader)) return;
    const overdueMs = monotonicMs() - killAtMs;
    if (overdueMs >= 0) signalGroup(leader.pid, "SIGKILL");
    if (overdueMs >= killTimeoutMs) return;
  }
}

export function monotonicMs(): number {
  return process.uptime() * 1000;
}

function isRunning(leader: ProcessIdentity): boolean {
  if (!signalGroup(leader.pid, 0)) return false;
  const entry = processTable.find(leader.pid);
  // The OS gives a pid out again only when no group has it as its id.
  if (entry && entry.startTime !== leader.startTime) return false;
  if (entry?.running) return true;
  const hasMember = (): boolean => processTable.all().some((each) => each.running && each.groupId === leader.pid);
  // A listing is not atomic: it can miss both a member that forks and exits meanwhile, and its child.
  return hasMember() || hasMember();
}

/** Whether the group exists, if only as zombies. */
function signalGroup(groupId: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-groupId, signal);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
