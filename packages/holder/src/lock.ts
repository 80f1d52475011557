import { closeSync, constants, openSync } from "node:fs";
import { createRequire } from "node:module";

// The addon ships no types.
const native: { tryLock(fd: number): boolean } = createRequire(import.meta.url)("fs-native-extensions");

/** An exclusive OS lock. The OS releases it when its process ends, and child processes do not inherit it. */
export interface Lock {
  /** Gives the lock up. A second call does nothing. */
  release(): void;
}

/**
 * Takes the lock on `path`, or returns undefined if it is held, by this process too. Creates the file with
 * mode 600 and never removes it. Throws on an I/O error.
 */
export function tryLock(path: string): Lock | undefined {
  let fd = openLocked(path);
  if (fd === undefined) return undefined;
  return {
    release(): void {
      if (fd !== undefined) closeSync(fd);
      fd = undefined;
    },
  };
}

/** The descriptor that holds the lock on `path` until it is closed, or undefined if the lock is held. */
export function openLocked(path: string): number | undefined {
  const fd = openSync(path, constants.O_RDWR | constants.O_CREAT, 0o600);
  let locked = false;
  try {
    locked = native.tryLock(fd);
  } finally {
    if (!locked) closeSync(fd);
  }
  return locked ? fd : undefined;
}
