import { open, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";

export async function writeSynced(file: string, flag: "a" | "w", text: string): Promise<void> {
  await writeFile(file, text, { flag, mode: 0o600, flush: true });
  const directory = await open(dirname(file));
  await directory.sync().finally(() => directory.close());
}

/** Replaces a file, so that a crash leaves the old text or the new. */
export async function replaceFile(file: string, text: string): Promise<void> {
  await writeSynced(`${file}.new`, "w", text);
  await rename(`${file}.new`, file);
}
