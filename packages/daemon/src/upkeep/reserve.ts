/** A file that only holds disk space, so that on a full disk the commands that make room or stop agents can still commit. */
import { randomBytes } from "node:crypto";
import { rmSync, statfsSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Home } from "../home.js";

const RESERVE_BYTES = 4 * 2 ** 20;
/** With less, the reserve would be what fills the disk. */
const ROOMY_BYTES = 4 * RESERVE_BYTES;

const reservePath = (home: Home): string => join(home.path, "run", "reserve");

function availableBytes(home: Home): number {
  const { bavail, bsize } = statfsSync(home.path);
  return bavail * bsize;
}

export async function fillReserve(home: Home): Promise<void> {
  try {
    if (statSync(reservePath(home), { throwIfNoEntry: false })?.size === RESERVE_BYTES) return;
    if (availableBytes(home) < ROOMY_BYTES) return;
    // A file system that compresses would keep no room for zeros.
    await writeFile(reservePath(home), Buffer.alloc(RESERVE_BYTES, randomBytes(2 ** 18)), { mode: 0o600 });
  } catch {
    // The daemon works without it, and the next start or deletion tries again.
  }
}

export function releaseReserveIfFull(home: Home): void {
  try {
    if (availableBytes(home) < RESERVE_BYTES / 2) rmSync(reservePath(home), { force: true });
  } catch {
    // If the disk is full, the store says so.
  }
}
