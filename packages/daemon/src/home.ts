import { chmodSync, mkdirSync, readdirSync, realpathSync, statSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { identify, tryLock } from "@holdfast/holder";
import { daemonSocketPath, socketDirectory } from "@holdfast/protocol";
import { DaemonError } from "./daemon-error.js";
import { describe } from "./report.js";

export const STORE_FILE = "store.sqlite";
/** The name of a backup's store until it is whole. */
export const PARTIAL_STORE_FILE = "store.sqlite.partial";

/** A home whose lock this daemon holds. */
export interface Home {
  path: string;
  storePath: string;
  socketPath: string;
  leasePath(sessionId: string): string;
  holderSocketPath(incarnation: string): string;
  /** The incarnations that have a socket. */
  holderSockets(): string[];
  /** Whether any session of this home has ever had a holder. */
  hasLeases(): boolean;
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
    const { ino } = statSync(lockPath);
    const isOurs = (): boolean => inodeOf(lockPath) === ino;
    const watching = new AbortController();
    return {
      path,
      storePath: join(path, STORE_FILE),
      socketPath,
      leasePath: (sessionId) => join(path, "run", `${sessionId}.lease`),
      holderSocketPath: (incarnation) => join(socketDirectory(path), `${incarnation}.sock`),
      holderSockets: () => readdirSync(join(path, "run")).flatMap((name) => /^[0-9a-f]+(?=\.sock$)/.exec(name) ?? []),
      hasLeases: () => readdirSync(join(path, "run")).some((name) => name.endsWith(".lease")),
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
    writeFileSync(join(home, "run", "daemon.json"), JSON.stringify(identify(process.pid)), { mode: 0o600 });
  } catch {
    // If the disk is full, the store says so.
  }
}

function inodeOf(path: string): number | undefined {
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
