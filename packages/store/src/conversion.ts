/**
 * Gives a store from 0.2.0 `auto_vacuum`, which takes writing it anew. A copy is made beside it, with no lock that a
 * writer would wait for, and takes its place by one rename if nothing was committed meanwhile.
 */
import { close, closeSync, fsyncSync, openSync, renameSync } from "node:fs";
import { open, readdir, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Database } from "./database.js";
import { runInProcess } from "./store-process.js";

const COPY_INFIX = ".converting-";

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
export function replaceWithCopy(database: Database, path: string, copyPath: string): boolean {
  // The old file's log must be gone before the new file has its name.
  if (!database.tryLeaveWal()) return false;
  database.reopen(() => {
    const old = openSync(path, "r");
    try {
      renameSync(copyPath, path);
    } catch (error) {
      closeSync(old);
      throw error;
    }
    // Its blocks are freed by its last close, which so happens off this thread.
    close(old, () => {});
    const directory = openSync(dirname(path), "r");
    try {
      fsyncSync(directory);
    } finally {
      closeSync(directory);
    }
  });
  return true;
}

export async function removeCopies(path: string): Promise<void> {
  const names = (await readdir(dirname(path))).filter((name) => name.startsWith(basename(path) + COPY_INFIX));
  for (const name of names) await rm(join(dirname(path), name), { force: true });
}
