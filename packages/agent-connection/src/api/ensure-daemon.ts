import { createConnection } from "node:net";
import { ConnectError } from "./errors.js";
import { lifeboatActivity } from "./lifeboat.js";
import { withDaemonStartLock } from "./start-lock.js";
import { type DaemonOptions, type DaemonTarget, resolveTarget } from "./target.js";

const START_TIMEOUT_MS = 30_000;
/** How long a client that may not start a daemon waits for someone else to. */
const RETURN_TIMEOUT_MS = 10_000;
/** How long the daemon that won the lock gets to listen, before we try again in case it was one that was leaving. */
const RIVAL_WAIT_MS = 500;
const ASK_AGAIN_MS = 500;
const POLL_MS = 20;
const MAX_KILLED_LAUNCHES = 5;

/**
 * Makes sure that a daemon listens, and gives its socket's path. It starts the home's daemon if need be; for another
 * daemon's socket it only waits, for up to 10 s. It suits a `DaemonAgentConnection`'s `recoverDaemon`.
 */
export async function ensureDaemon(options: DaemonOptions = {}): Promise<string> {
  const target = resolveTarget(options);
  await reviveDaemon(target, true, () => true);
  return target.socketPath;
}

/** A client's sessions all lose the daemon at once, and one of them looks for the next while the others wait. */
const searches = new WeakMap<DaemonTarget, Promise<void>>();

/** Resolves once a daemon listens, or none is wanted any more. */
export function reviveDaemon(target: DaemonTarget, start: boolean, isWanted: () => boolean): Promise<void> {
  const since = performance.now();
  const search = (): Promise<void> => findOrStart(target, start, isWanted, since);
  const underWay = searches.get(target);
  if (underWay) return underWay.then(search, search);
  const own = search().finally(() => searches.delete(target));
  searches.set(target, own);
  return own;
}

async function findOrStart(
  target: DaemonTarget,
  start: boolean,
  isWanted: () => boolean,
  since: number,
): Promise<void> {
  const { socketPath } = target;
  const mayStart = start && !target.foreign;
  const timeoutMs = mayStart ? START_TIMEOUT_MS : RETURN_TIMEOUT_MS;
  let deadline = since + timeoutMs;
  let killedLaunches = 0;
  for (let waitMs = 0; !(await listensWithin(socketPath, waitMs, isWanted)); ) {
    const activity = await lifeboatActivity(socketPath);
    // A switch has deadlines of its own, and ends with a daemon or with none to wait for.
    if (activity === "switching") deadline = performance.now() + timeoutMs;
    const leftMs = deadline - performance.now();
    if (leftMs <= 0) throw new ConnectError(mayStart ? "daemon_start_timeout" : "daemon_not_running");
    if (activity || !mayStart) {
      waitMs = Math.min(ASK_AGAIN_MS, leftMs);
      continue;
    }
    // Loaded late: most clients find a daemon, and need not pay for `node:child_process`.
    const { launchDaemon } = await import("./launch.js");
    const result = await withDaemonStartLock(socketPath, async () =>
      (await listens(socketPath)) ? "ready" : launchDaemon(target, leftMs),
    );
    if (result === "ready") return;
    if (result === "killed" && ++killedLaunches === MAX_KILLED_LAUNCHES) throw new ConnectError("daemon_start_failed");
    waitMs = result === "taken" ? waitMs + RIVAL_WAIT_MS : 0;
  }
}

async function listensWithin(socketPath: string, waitMs: number, isWanted: () => boolean): Promise<boolean> {
  const deadline = performance.now() + waitMs;
  while (!(await listens(socketPath)) && isWanted()) {
    if (performance.now() >= deadline) return false;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  return true;
}

function listens(socketPath: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = createConnection({ path: socketPath }, () => {
      socket.destroy();
      resolve(true);
    }).on("error", () => resolve(false));
  });
}
