/**
 * When a daemon dies, all its clients would start one, and the machine would be too busy with the losers to serve the
 * winner. So they take turns. This only saves work: the home's lock alone decides which daemon runs.
 */
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createConnection, createServer, type Socket } from "node:net";
import { dirname, join } from "node:path";

/** How long a client waits for another's try, in case that client is stopped. */
const TURN_WAIT_MS = 5000;

/** Runs `launch`, unless another client is at it: then it waits for that one, and gives nothing. */
export async function inTurn<Result>(daemonSocket: string, launch: () => Promise<Result>): Promise<Result | undefined> {
  const path = join(dirname(daemonSocket), "starter.sock");
  const waiters = new Set<Socket>();
  const server = createServer((socket) => waiters.add(socket.on("error", () => {})));
  const listen = (): Promise<string | undefined> =>
    once(server.listen(path), "listening").then(
      () => undefined,
      (error: NodeJS.ErrnoException) => error.code,
    );
  if ((await listen()) === "EADDRINUSE") {
    if (await otherEnds(path)) return undefined;
    if ((await listen()) === "EADDRINUSE" && (await otherEnds(path))) return undefined;
  }
  try {
    return await launch();
  } finally {
    server.close(() => {});
    for (const waiter of waiters) waiter.destroy();
  }
}

/** False if the other client died or is too slow, and its socket is then removed. */
function otherEnds(path: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = createConnection({ path }).resume();
    const takeOver = (): void => {
      try {
        rmSync(path, { force: true });
      } catch {
        // Then nobody takes turns.
      }
      resolve(false);
      socket.destroy();
    };
    socket.setTimeout(TURN_WAIT_MS, takeOver).on("close", () => resolve(true));
    socket.on("error", ({ code }: NodeJS.ErrnoException) => code === "ENOENT" || code === "ECONNRESET" || takeOver());
  });
}
