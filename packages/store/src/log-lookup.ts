import type { Database } from "./database.js";
import { rowsOfType } from "./log-index.js";

const SLICE_ROWS = 1024;
const SLICE_BYTES = 512 * 1024;

/** Looks for a text in a log's rows, in slices that each take little time. */
export interface LogLookup {
  /**
   * Looks at the latest rows of a type after `after` and up to `through`. It gives the sequence numbers of those whose
   * JSON holds `text`, newest first, and the `through` of the next slice.
   */
  lookBack(
    sessionId: string,
    type: string,
    text: string,
    after: number,
    through: number,
  ): { found: number[]; rest: number };
}

export function logLookup(database: Database): LogLookup {
  return {
    lookBack(sessionId, type, text, after, through) {
      const sql = `SELECT sequence, octet_length(json) AS bytes, instr(json, ?) AS place ${rowsOfType(type)}
                   AND sequence > ? AND sequence <= ? ORDER BY sequence DESC LIMIT ${SLICE_ROWS}`;
      let bytes = 0;
      const fillsSlice = (row: { sequence: number; bytes: number; place: number }): boolean => {
        bytes += row.bytes;
        return bytes >= SLICE_BYTES;
      };
      const rows = database.until(fillsSlice, sql, text, sessionId, type, after, through);
      const found = rows.filter(({ place }) => place > 0).map(({ sequence }) => sequence);
      return { found, rest: (rows.at(-1)?.sequence ?? 0) - 1 };
    },
  };
}
