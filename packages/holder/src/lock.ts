import { closeSync, constants, openSync } from "node:fs";
import { createRequire } from "node:module";

// The addon ships no types.
const native: { tryLock(fd: number): boolean } = loadAddon();

function loadAddon(): typeof native {
  try {
    return createRequire(import.meta.url)("fs-native-extensions");
  } catch (cause) {
    const needs = "macOS 13 or later, or Linux with glibc 2.29 or later (not musl, as on Alpine)";
    const error = new Error(`The native addon for locks did not load. Holdfast needs ${needs}.`, { cause });
    throw Object.assign(error, { code: "addon_not_loaded" });
  }
}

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
