import { DatabaseSync } from "./sqlite.js";

const MAX_REPORTED = 5;

/** Runs SQLite's integrity check on a store's file. It uses a connection of its own, as another's cache could hide the damage. */
export function findDamage(path: string): string[] {
  try {
    const sqlite = new DatabaseSync(path, { readOnly: true });
    try {
      const rows = sqlite.prepare(`PRAGMA integrity_check(${MAX_REPORTED})`).all() as { integrity_check: string }[];
      return rows.map((row) => row.integrity_check).filter((verdict) => verdict !== "ok");
    } finally {
      sqlite.close();
    }
  } catch (error) {
    return [(error as Error).message];
  }
}
