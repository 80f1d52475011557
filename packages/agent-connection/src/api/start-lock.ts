/**
 * When a daemon dies, all its clients would start one, and the machine would be too busy with the losers to serve the
 * winner. So they take turns. This only saves work: the home's lock alone decides which daemon runs.
 */
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createConnection, createServer, type Socket } from "node:net";
import { dirname, join } from "node:path";

/** How long a client waits for another's try, in case that client is stopped. */
const START_LOCK_WAIT_MS = 5000;

/** Runs `launch`, unless another client holds the lock: then it waits for that client, and gives nothing. */
export async function withDaemonStartLock<Result>(
  daemonSocket: string,
  launch: () => Promise<Result>,
): Promise<Result | undefined> {
  const path = join(dirname(daemonSocket), "starter.sock");
  const waiters = new Set<Socket>();
  const server = createServer((socket) => waiters.add(socket.on("error", () => {})));
  const listen = (): Promise<string | undefined> =>
    once(server.listen(path), "listening").then(
      () => undefined,
      (error: NodeJS.ErrnoException) => error.code,
    );
  if ((await listen()) === "EADDRINUSE") {
    if (await waitForLockRelease(path)) return undefined;
    if ((await listen()) === "EADDRINUSE" && (await waitForLockRelease(path))) return undefined;
  }
  try {
    return await launch();
  } finally {
    server.close(() => {});
    for (const waiter of waiters) waiter.destroy();
  }
}

/** False if the other client died or is too slow, and its socket is then removed. */
function waitForLockRelease(path: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = createConnection({ path }).resume();
    const breakLock = (): void => {
      try {
        rmSync(path, { force: true });
      } catch {
        // Then nobody takes turns.
      }
      resolve(false);
      socket.destroy();
    };
    socket.setTimeout(START_LOCK_WAIT_MS, breakLock).on("close", () => resolve(true));
    socket.on("error", ({ code }: NodeJS.ErrnoException) => code === "ENOENT" || code === "ECONNRESET" || breakLock());
  });
}
