// The holder's process: `node holder.cjs INCARNATION LEASE SOCKET`, as `spawnHolder` runs it.
import { closeSync, fstatSync, lstatSync, rmSync, type Stats, unlinkSync, writeSync } from "node:fs";
import { createServer, Socket } from "node:net";
import { setFlagsFromString } from "node:v8";
import { INERT_DEADLINE_MS } from "../limits.js";
import { openLocked } from "../lock.js";
import { monotonicMs } from "../process-group.js";
import { Holder } from "./holder.js";
import { openOutputPipe } from "./output-pipe.js";

const STDERR_FD = 2;
const PARENT_PIPE_FD = 3;
/** Daemons take a lease for an instant to probe it, and its last holder may still be exiting. */
const LEASE_TIMEOUT_MS = 2_000;
const LEASE_RETRY_MS = 10;
const HOME_CHECK_MS = 5_000;

async function acquireLease(path: string): Promise<number> {
  const deadlineMs = monotonicMs() + LEASE_TIMEOUT_MS;
  for (;;) {
    const fd = openLocked(path);
    if (fd !== undefined) return fd;
    if (monotonicMs() > deadlineMs) throw new Error("Another process holds the session's lease.");
    await new Promise((resolve) => setTimeout(resolve, LEASE_RETRY_MS));
  }
}

async function listen(path: string, onSocket: (socket: Socket) => void): Promise<Stats> {
  rmSync(path, { force: true });
  await new Promise<void>((resolve, reject) => createServer(onSocket).on("error", reject).listen(path, resolve));
  return lstatSync(path);
}

function isSameFile(path: string, known: Stats): boolean {
  try {
    const found = lstatSync(path);
    return found.ino === known.ino && found.dev === known.dev;
  } catch {
    return false;
  }
}

async function runHolder(incarnation: string, leasePath: string, socketPath: string): Promise<void> {
  let release = (): void => {};
  const exit = (): never => {
    try {
      release();
    } finally {
      process.exit(0);
    }
  };

  const parentPipe = new Socket({ fd: PARENT_PIPE_FD }).on("error", exit).on("end", exit).resume();
  const inertDeadline = setTimeout(exit, INERT_DEADLINE_MS);
  const leaseFd = await acquireLease(leasePath);
  const umask = process.umask(0o177);
  // No daemon connects to this name, and it is no longer than one that is known to fit.
  const output = await openOutputPipe(`${socketPath.slice(0, -1)}~`);
  const holder = new Holder(incarnation, output, {
    onStart(): void {
      clearTimeout(inertDeadline);
      parentPipe.off("end", exit).destroy();
    },
    onDone: exit,
  });
  const socketFile = await listen(socketPath, (socket) => holder.accept(socket));
  // Restore the umask, which the agent inherits.
  process.umask(umask);
  // In this order, the next holder's socket is never removed, and a daemon that sees the link close finds the lease free.
  release = (): void => {
    if (isSameFile(socketPath, socketFile)) unlinkSync(socketPath);
    closeSync(leaseFd);
  };

  process.on("SIGTERM", () => holder.abandon());
  setInterval(() => {
    // A home that was only moved keeps its lease file, and can still be served.
    if (!holder.isLinked && fstatSync(leaseFd).nlink === 0 && !isSameFile(socketPath, socketFile)) holder.abandon();
  }, HOME_CHECK_MS);
  parentPipe.write("\n");
  // Optimized code saves a relay little, and the holders of busy sessions would all stop to compile it at once.
  setFlagsFromString("--no-opt --no-maglev");
}

const [incarnation = "", leasePath = "", socketPath = ""] = process.argv.slice(2);
runHolder(incarnation, leasePath, socketPath).catch((error: Error) => {
  writeSync(STDERR_FD, `${error.message}\n`);
  process.exit(1);
});
