import { Database } from "./database.js";
import { type LogTable, logTable } from "./log.js";

/** A session, and where its log ends. */
export interface LogHead {
  id: string;
  name: string | null;
  head: number;
}

/** A connection of its own that only reads logs, for any thread. */
export interface LogReader {
  readonly log: Pick<LogTable, "head" | "read" | "nextOfType" | "lastOfType">;
  /** Newest first. */
  sessionIds(): string[];
  /** Newest first. It fails as a whole if one log's end is damaged. */
  heads(): LogHead[];
  find(sessionId: string): Omit<LogHead, "head"> | undefined;
  /** Tells the row that ends at `sequence` from one that another copy of the store has in its place. */
  stampAt(sessionId: string, sequence: number): string | undefined;
  close(): void;
}

export function openLogReader(path: string): LogReader {
  const database = new Database(path, { readOnly: true });
  return {
    log: logTable(database, { all: async (sql, ...values) => database.all(sql, ...values) }),
    sessionIds: () => database.all<{ id: string }>("SELECT id FROM sessions ORDER BY rowid DESC").map(({ id }) => id),
    heads() {
      // The driver makes rows slowly, so they come as one text.
      const sql = `SELECT json_group_array(json_object('id', id, 'name', name, 'head',
                     coalesce((SELECT max(sequence) FROM log WHERE session_id = id), 0)) ORDER BY rowid DESC) AS json
                   FROM sessions`;
      return database.allJson<LogHead[]>(sql).flat();
    },
    find: (sessionId) => database.all<LogHead>("SELECT id, name FROM sessions WHERE id = ?", sessionId)[0],
    stampAt(sessionId, sequence) {
      const sql = "SELECT generation || at AS stamp FROM log WHERE session_id = ? AND sequence = ?";
      return database.all<{ stamp: string }>(sql, sessionId, sequence)[0]?.stamp;
    },
    close: () => database.close(),
  };
}
