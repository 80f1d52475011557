/**
 * A lock that needs no native addon. Each acquisition is a symlink with the next number, which only one process can make, and whose
 * target names that process. The highest number decides, and is never removed: so two processes that both find its
 * owner dead cannot both win.
 */
import { mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { isAlive, type ProcessIdentity, self } from "./processes.js";

const FREE = "null";
const RELEASE_RETRY_MS = 500;

function numbersIn(directory: string): number[] {
  return readdirSync(directory).map(Number).filter(Number.isInteger);
}

function latest(directory: string): { number: number; owner: ProcessIdentity | undefined } {
  for (;;) {
    const number = Math.max(0, ...numbersIn(directory));
    try {
      const owner = number === 0 ? undefined : (JSON.parse(readlinkSync(join(directory, String(number)))) ?? undefined);
      return { number, owner: isAlive(owner) ? owner : undefined };
    } catch (error) {
      // A missing link means that a later owner has removed it.
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") return { number, owner: undefined };
    }
  }
}

export function ownerOf(directory: string): ProcessIdentity | undefined {
  try {
    return latest(directory).owner;
  } catch {
    return undefined;
  }
}

/** Gives the function that releases it, or nothing if a live process has it. */
export function tryLock(directory: string): (() => void) | undefined {
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  const pathOf = (number: number): string => join(directory, String(number));
  const { number: last, owner } = latest(directory);
  if (owner) return undefined;
  const ours = last + 1;
  try {
    symlinkSync(JSON.stringify(self()), pathOf(ours));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return undefined;
    throw error;
  }
  const numbers = numbersIn(directory);
  // Our number was free only because it had been used and removed.
  if (numbers.some((number) => number > ours)) return undefined;
  for (const number of numbers) if (number < ours) rmSync(pathOf(number), { force: true });
  return function release(): void {
    try {
      symlinkSync(FREE, pathOf(ours + 1));
    } catch {
      // The disk may be full. Nobody else can free the lock of a live process.
      setTimeout(release, RELEASE_RETRY_MS).unref();
    }
  };
}
