import { DatabaseSync } from "./sqlite.js";
import { runInProcess } from "./store-process.js";

const MAX_REPORTED = 5;
const SQLITE_CORRUPT = 11;
const SQLITE_NOTADB = 26;

const CHECK = `
  const sqlite = new DatabaseSync(args[0], { readOnly: true, timeout: 2000 });
  return sqlite.prepare("PRAGMA integrity_check(${MAX_REPORTED})").all().map((row) => row.integrity_check);`;

/** Runs SQLite's integrity check on a store's file. It rejects if the check could not be made, which proves no damage. */
export async function findDamage(path: string, signal: AbortSignal): Promise<string[]> {
  try {
    return (await runInProcess<string[]>(CHECK, [path], signal)).filter((verdict) => verdict !== "ok");
  } catch (error) {
    const { errcode = 0, message } = error as Error & { errcode?: number };
    if ([SQLITE_CORRUPT, SQLITE_NOTADB].includes(errcode & 0xff)) return [message];
    throw error;
  }
}

/** The same check on the caller's thread, which never throws. Its connection is its own, as a cache could hide damage. */
export function findDamageSync(path: string): string[] {
  let sqlite: InstanceType<typeof DatabaseSync> | undefined;
  try {
    sqlite = new DatabaseSync(path, { readOnly: true });
    const rows = sqlite.prepare(`PRAGMA integrity_check(${MAX_REPORTED})`).all() as { integrity_check: string }[];
    return rows.map((row) => row.integrity_check).filter((verdict) => verdict !== "ok");
  } catch (error) {
    return [(error as Error).message];
  } finally {
    sqlite?.close();
  }
}
