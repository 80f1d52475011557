/** Reads the work tree as it is now. Nothing here follows a link. */
import { subtle } from "node:crypto";
import { constants } from "node:fs";
import { lstat, open, readdir, readlink } from "node:fs/promises";
import { unlessMissing } from "../missing.js";
import { absolute, directoriesAbove, type RawPath } from "../snapshots/paths.js";
import { MAX_SNAPSHOT_FILE_BYTES, type StoredEntry } from "../snapshots/types.js";

/** `opaque` is what no snapshot can hold, such as a large or unreadable file or a pipe. */
export type Found = StoredEntry | null | "opaque";

export function isSame(a: Found, b: Found): boolean {
  if (a === "opaque" || b === "opaque") return false;
  return a?.kind === b?.kind && a?.mode === b?.mode && a?.blob === b?.blob;
}

/** The outermost parent that is not a real directory, if there is one. */
export async function firstGap(root: string, path: RawPath): Promise<{ path: RawPath; exists: boolean } | undefined> {
  for (const parent of directoriesAbove(path)) {
    const stats = await unlessMissing(lstat(absolute(root, parent)));
    if (!stats?.isDirectory()) return { path: parent, exists: stats !== undefined };
  }
  return undefined;
}

async function blobId(bytes: Buffer): Promise<string> {
  const blob = Buffer.concat([Buffer.from(`blob ${bytes.length}\0`), bytes]);
  return Buffer.from(await subtle.digest("SHA-1", blob)).toString("hex");
}

/** The file or link at a path. A directory is none, and neither is what lies beyond a link. */
export async function inspect(root: string, path: RawPath): Promise<Found> {
  const location = absolute(root, path);
  try {
    const stats = (await firstGap(root, path)) ? undefined : await unlessMissing(lstat(location));
    if (!stats || stats.isDirectory()) return null;
    if (stats.isSymbolicLink()) {
      return { kind: "link", mode: 0o777, blob: await blobId(await readlink(location, "buffer")) };
    }
    if (!stats.isFile() || stats.size > MAX_SNAPSHOT_FILE_BYTES) return "opaque";
    const file = await open(location, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const bytes = await file.readFile().finally(() => file.close());
    return { kind: "file", mode: stats.mode & 0o7777, blob: await blobId(bytes) };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EACCES") return "opaque";
    throw error;
  }
}

/** All that a directory at this path holds, and then itself, innermost first. Any other path gives nothing. */
export async function* walk(root: string, path: RawPath): AsyncGenerator<{ path: RawPath; isDirectory: boolean }> {
  if (!(await unlessMissing(lstat(absolute(root, path))))?.isDirectory()) return;
  for (const name of await readdir(absolute(root, path), "latin1")) {
    const child = `${path}/${name}`;
    if ((await lstat(absolute(root, child))).isDirectory()) yield* walk(root, child);
    else yield { path: child, isDirectory: false };
  }
  yield { path, isDirectory: true };
}
