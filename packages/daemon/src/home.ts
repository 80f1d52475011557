import { chmodSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { identify, tryLock } from "@holdfast/holder";
import { daemonSocketPath, socketDirectory } from "@holdfast/protocol";
import { DaemonError } from "./daemon-error.js";
import { describe, report } from "./report.js";

export const SNAPSHOTS_DIRECTORY = "snapshots";
export const STORE_FILE = "store.sqlite";
/** The name of a backup's store until it is whole. */
export const PARTIAL_STORE_FILE = "store.sqlite.partial";

/** A home whose lock this daemon holds. */
export interface Home {
  path: string;
  /** Names the lock's file on this machine. A home that is moved keeps it, and a copy has another. */
  id: string;
  storePath: string;
  socketPath: string;
  leasePath(sessionId: string): string;
  removeLease(sessionId: string): void;
  holderSocketPath(incarnation: string): string;
  /** The incarnations that have a socket. */
  holderSockets(): string[];
  /** Whether any session of this home has ever had a holder. */
  hasLeases(): boolean;
  /** Makes the directory of the sockets again, if it was deleted. */
  restoreRunDirectory(): void;
  /** False once the lock's file is deleted or replaced: then the lock excludes nobody. */
  isOurs(): boolean;
  onLost(listener: () => void): void;
  release(): void;
}

/** Makes the home if need be, makes it private, and takes its lock. */
export function lockHome(given: string): Home {
  try {
    makePrivate(given);
    const path = realpathSync.native(given);
    makePrivate(join(path, "run"));
    const socketPath = daemonSocketPath(path);
    const lockPath = join(path, "daemon.lock");
    const lock = tryLock(lockPath);
    if (!lock) throw new DaemonError("daemon_already_running", `Another process holds ${lockPath}.`);

    announceSelf(path);
    const { dev, ino, birthtimeMs } = statSync(lockPath);
    const isOurs = (): boolean => inodeOf(lockPath) === ino;
    const leasePath = (sessionId: string): string => join(path, "run", `${sessionId}.lease`);
    const watching = new AbortController();
    return {
      path,
      id: `${dev}:${ino}:${birthtimeMs}`,
      storePath: join(path, STORE_FILE),
      socketPath,
      leasePath,
      removeLease(sessionId) {
        try {
          rmSync(leasePath(sessionId), { force: true });
        } catch (error) {
          report("Could not remove a lease", error);
        }
      },
      holderSocketPath: (incarnation) => join(socketDirectory(path), `${incarnation}.sock`),
      holderSockets: () => readdirSync(join(path, "run")).flatMap((name) => /^[0-9a-f]+(?=\.sock$)/.exec(name) ?? []),
      hasLeases: () => readdirSync(join(path, "run")).some((name) => name.endsWith(".lease")),
      restoreRunDirectory() {
        makePrivate(join(path, "run"));
        // A long home's link may be gone too.
        socketDirectory(path);
        announceSelf(path);
      },
      isOurs,
      onLost(listener) {
        try {
          watch(lockPath, { signal: watching.signal }, () => isOurs() || listener()).on("error", () => {});
        } catch {
          // The system has no watches left. Deleting a home under its daemon is outside the promises.
        }
      },
      release() {
        watching.abort();
        lock.release();
      },
    };
  } catch (error) {
    throw error instanceof DaemonError ? error : new DaemonError("home_unusable", describe(error));
  }
}

/** Lets the lifeboat find a daemon that has hung. It excludes nobody, and is believed only of a process that matches in full. */
function announceSelf(home: string): void {
  try {
    const { dev, ino } = statSync(home);
    const identity = { ...identify(process.pid), home: `${dev}:${ino}` };
    writeFileSync(join(home, "run", "daemon.json"), JSON.stringify(identity), { mode: 0o600 });
  } catch {
    // If the disk is full, the store says so.
  }
}

export function inodeOf(path: string): number | undefined {
  try {
    return statSync(path).ino;
  } catch {
    return undefined;
  }
}

export function makePrivate(directory: string): void {
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  const { uid, mode } = statSync(directory);
  if (uid !== process.getuid?.()) throw new Error(`${directory} belongs to another user.`);
  // The sticky bit marks a directory such as /tmp, which other users need.
  if (mode & 0o1000) throw new Error(`${directory} is shared with other users. Name a directory inside it.`);
  if (mode & 0o077) chmodSync(directory, mode & 0o700);
}
