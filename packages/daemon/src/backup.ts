import { closeSync, cpSync, existsSync, fsyncSync, openSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { backUpStore } from "@holdfast/store";
import { SnapshotStore } from "@holdfast/workspace";
import { makePrivate, PARTIAL_STORE_FILE, SNAPSHOTS_DIRECTORY, STORE_FILE } from "./home.js";
import { whileSyncing } from "./syncing.js";

/** The user's consents. The rest of a home, beside the store and the snapshots, is about one machine's processes and programs. */
const CONSENTS = "trusted";

/** What {@link backUpHome} wrote. */
export interface Backup {
  sessions: number;
  bytes: number;
}

/**
 * Makes `directory`, which must be new or empty, a consistent copy of `home` that a daemon can open. It works with or
 * without a running daemon, which it never holds up, and it blocks the calling thread while it copies the store. If it rejects, it leaves no copy.
 */
export async function backUpHome(home: string, directory: string): Promise<Backup> {
  if (!statSync(join(home, STORE_FILE), { throwIfNoEntry: false })?.size) throw new Error(`${home} has no store.`);
  if (existsSync(directory) && readdirSync(directory).length > 0) throw new Error(`${directory} is not empty.`);
  makePrivate(directory);
  const partial = join(directory, PARTIAL_STORE_FILE);
  try {
    const sessions = await whileSyncing(partial, () => backUpStore(join(home, STORE_FILE), partial));
    if (existsSync(join(home, CONSENTS))) cpSync(join(home, CONSENTS), join(directory, CONSENTS), { recursive: true });
    // A snapshot is on disk before the store names it, so a later copy has all that the store's copy names.
    await new SnapshotStore(join(home, SNAPSHOTS_DIRECTORY)).copyTo(join(directory, SNAPSHOTS_DIRECTORY));
    const { size } = sync(partial);
    // The store gets its name last, so a backup that was cut short never passes for a whole one.
    renameSync(partial, join(directory, STORE_FILE));
    sync(directory);
    return { sessions, bytes: size };
  } catch (error) {
    // Another backup has begun in the same directory, and the files are its own.
    if ((error as NodeJS.ErrnoException).code === "EEXIST") throw new Error(`${directory} is not empty.`);
    for (const name of [PARTIAL_STORE_FILE, `${PARTIAL_STORE_FILE}-journal`, CONSENTS, SNAPSHOTS_DIRECTORY]) {
      rmSync(join(directory, name), { recursive: true, force: true });
    }
    throw error;
  }
}

function sync(path: string): { size: number } {
  const fd = openSync(path, "r");
  try {
    fsyncSync(fd);
    return statSync(path);
  } finally {
    closeSync(fd);
  }
}
