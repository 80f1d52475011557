import type { PathLike } from "node:fs";
import { chmod, lstat, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { unlessMissing } from "../missing.js";

export async function isPresent(path: PathLike): Promise<boolean> {
  return (await unlessMissing(lstat(path))) !== undefined;
}

/** Some tools, such as Go's, leave read-only directories. */
export async function removeTree(path: string): Promise<void> {
  const remove = (): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });
  await remove().catch(() => makeWritable(path).then(remove));
}

async function makeWritable(path: string): Promise<void> {
  if (!(await unlessMissing(lstat(path)))?.isDirectory()) return;
  await unlessMissing(chmod(path, 0o700));
  for (const entry of (await unlessMissing(readdir(path, { withFileTypes: true }))) ?? []) {
    if (entry.isDirectory()) await makeWritable(join(path, entry.name));
  }
}
