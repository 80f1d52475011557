/**
 * Gives a store from 0.2.0 `auto_vacuum`, which takes writing it anew. A copy is made beside it, with no lock that a
 * writer would wait for, and takes its place by one rename if nothing was committed meanwhile.
 */
import { close, closeSync, fstatSync, fsyncSync, ftruncate, openSync, renameSync } from "node:fs";
import { open, readdir, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import type { Database } from "./database.js";
import { runInProcess } from "./store-process.js";

const COPY_INFIX = ".converting-";
/** A sync may wait for a truncation, so each is short. */
const FREE_STEP_BYTES = 16 * 2 ** 20;

const COPY = `
  const store = new DatabaseSync(args[0], { readOnly: true, timeout: 2000 });
  store.exec("PRAGMA auto_vacuum = INCREMENTAL");
  store.prepare("VACUUM INTO ?").run(args[1]);
  store.close();
  const copy = new DatabaseSync(args[1]);
  copy.exec("PRAGMA journal_mode = WAL");
  copy.close();`;

/** Gives the path of a synced copy. `name` must be new, as a killed daemon's process may still be writing its own. */
export async function writeCopy(path: string, name: string, signal: AbortSignal): Promise<string> {
  const copyPath = `${path}${COPY_INFIX}${name}`;
  const file = await open(copyPath, "wx", 0o600);
  try {
    await runInProcess(COPY, [path, copyPath], signal);
    await file.sync();
  } finally {
    await file.close();
  }
  return copyPath;
}

/** Puts the copy in the store's place, unless another connection has the store open. */
export async function replaceWithCopy(database: Database, path: string, copyPath: string): Promise<boolean> {
  // The old file's log must be gone before the new file has its name.
  if (!database.tryLeaveWal()) return false;
  let old: number | undefined;
  try {
    database.reopen(() => {
      old = openSync(path, "r+");
      renameSync(copyPath, path);
      const directory = openSync(dirname(path), "r");
      try {
        fsyncSync(directory);
      } finally {
        closeSync(directory);
      }
    });
    // If this fails, the blocks are still freed by the file's last close.
    await freeBlocks(old as number).catch(() => {});
  } finally {
    if (old !== undefined) close(old, () => {});
  }
  return true;
}

/**
 * The driver keeps a closed connection's file open until its statements are garbage collected. That last close would
 * free all of the blocks at once, on the writer's thread and at any later time.
 */
async function freeBlocks(fd: number): Promise<void> {
  const { nlink, size } = fstatSync(fd);
  // A file that has another name is still somebody's.
  if (nlink > 0) return;
  for (let left = size; left > 0; ) {
    left = Math.max(0, left - FREE_STEP_BYTES);
    await promisify(ftruncate)(fd, left);
  }
}

export async function removeCopies(path: string): Promise<void> {
  const names = (await readdir(dirname(path))).filter((name) => name.startsWith(basename(path) + COPY_INFIX));
  for (const name of names) await rm(join(dirname(path), name), { force: true });
}
