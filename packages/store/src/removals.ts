import type { Database } from "./database.js";
import { SESSION_ROWS } from "./session-rows.js";

/** A slice ends at the first of these. Each freed page is overwritten, so pages are what its commit costs. */
const SLICE_MS = 5;
const SLICE_PAGES = 192;
const SLICE_STEPS = 96;
/** A row may be large, so few go between two looks at the slice's size. */
const STEP_ROWS = 4;

/** The sessions that are gone, and whose rows are still to be deleted. 0.2.0 reads no row that has no session. */
export interface RemovalTable {
  add(sessionId: string): void;
  pending(): string[];
  /** Deletes one slice of a session's rows, and with the last of them its entry here. Says whether that was reached. */
  deleteSlice(sessionId: string): boolean;
}

export function removalTable(database: Database): RemovalTable {
  return {
    add: (sessionId) => database.run("INSERT INTO removals VALUES (?) ON CONFLICT DO NOTHING", sessionId),
    pending: () => database.all<{ id: string }>("SELECT session_id AS id FROM removals").map(({ id }) => id),
    deleteSlice(sessionId) {
      const deadline = performance.now() + SLICE_MS;
      const maxFreePages = database.pragma("freelist_count") + SLICE_PAGES;
      let steps = 0;
      for (const { table, key } of SESSION_ROWS) {
        const some = `SELECT ${key} FROM ${table} WHERE session_id = ? LIMIT ${STEP_ROWS}`;
        while (database.changes(`DELETE FROM ${table} WHERE (${key}) IN (${some})`, sessionId) > 0) {
          const isFull = ++steps >= SLICE_STEPS || database.pragma("freelist_count") >= maxFreePages;
          if (isFull || performance.now() >= deadline) return false;
        }
      }
      database.run("DELETE FROM removals WHERE session_id = ?", sessionId);
      return true;
    },
  };
}
