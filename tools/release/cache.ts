import { closeSync, existsSync, mkdirSync, openSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { WORKSPACE_ROOT } from "../workspace.js";

// The addon ships no types.
const native: { waitForLock(fd: number): Promise<void> } = createRequire(import.meta.url)("fs-native-extensions");

export const RELEASE_CACHE: string = join(WORKSPACE_ROOT, ".cache/compat");

/**
 * The directory `name` of this checkout's cache. The first caller fills it while others wait, in any process.
 * One that was left half full is filled again.
 */
export async function cachedDirectory(name: string, fill: (directory: string) => Promise<unknown>): Promise<string> {
  const directory = join(RELEASE_CACHE, name);
  const done = `${directory}.done`;
  mkdirSync(dirname(directory), { recursive: true });
  const lock = openSync(`${directory}.lock`, "a");
  try {
    await native.waitForLock(lock);
    if (!existsSync(done) || !existsSync(directory)) {
      for (const path of [done, directory]) rmSync(path, { recursive: true, force: true });
      mkdirSync(directory);
      await fill(directory);
      writeFileSync(done, "");
    }
    return directory;
  } finally {
    closeSync(lock);
  }
}
