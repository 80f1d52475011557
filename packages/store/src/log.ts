import type { Database } from "./database.js";
import { rowsOfType } from "./log-index.js";
import { type LogLookup, logLookup } from "./log-lookup.js";
import { OutputExpander } from "./output-expander.js";
import { OutputPacker } from "./output-packer.js";
import type { LogRow } from "./records.js";
import type { StoreThread } from "./store-thread.js";

const BYTES = `SELECT (SELECT total(octet_length(json)) FROM log WHERE session_id = ?)
                    + (SELECT total(octet_length(json)) FROM log_patches WHERE session_id = ?) AS bytes`;

/** Each session's events, in order. Sequence numbers start at 1 and have no gaps. */
export interface LogTable extends LogLookup {
  append(sessionId: string, row: LogRow): void;
  /** The last sequence number, or 0. */
  head(sessionId: string): number;
  /**
   * The rows that end after `sequence`, until they hold about `pageChars` of JSON. The first may begin before it. Only this
   * gives them as they were appended: elsewhere a tool's update may lack output that a later one replaced.
   */
  read(sessionId: string, sequence: number, pageChars: number): LogRow[];
  /** The size of its events. It holds the caller's thread for the whole read. */
  bytes(sessionId: string): number;
  /** The same, read off the thread. */
  measure(sessionId: string): Promise<number>;
  /** The generation of the row that holds `sequence`. */
  generationAt(sessionId: string, sequence: number): string | undefined;
  /** The first row of a type after `sequence`. */
  nextOfType(sessionId: string, sequence: number, type: string): LogRow | undefined;
  /** The last row of a type at or before `sequence`. */
  lastOfType(sessionId: string, sequence: number, type: string): LogRow | undefined;
  /** The latest rows after `sequence` whose JSON holds `text`, newest first. */
  latestContaining(sessionId: string, sequence: number, text: string, limit: number): LogRow[];
}

type RawRow = Omit<LogRow, "correlationId"> & { correlationJson: string | null };

const COLUMNS = "sequence, count, generation, correlation_json AS correlationJson, at, type, json";
const ROWS_AFTER = `SELECT ${COLUMNS} FROM log WHERE session_id = ? AND sequence > ?`;

function fromRaw({ correlationJson, ...row }: RawRow): LogRow {
  return { ...row, correlationId: correlationJson === null ? null : (JSON.parse(correlationJson) as string) };
}

export function logTable(database: Database, reader: Pick<StoreThread, "all">): LogTable {
  const packer = new OutputPacker(database);
  const expander = new OutputExpander(database);
  return {
    ...logLookup(database),

    append(sessionId, row) {
      const { sequence, count, generation, correlationId, at, type } = row;
      const json = packer.pack(sessionId, row);
      const sql = `INSERT INTO log (session_id, sequence, count, generation, correlation_json, at, type, json)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?)`;
      const correlationJson = correlationId === null ? null : JSON.stringify(correlationId);
      database.run(sql, sessionId, sequence, count, generation, correlationJson, at, type, json);
    },

    head(sessionId) {
      const sql = "SELECT max(sequence) AS head FROM log WHERE session_id = ?";
      return database.all<{ head: number | null }>(sql, sessionId)[0]?.head ?? 0;
    },

    read(sessionId, sequence, pageChars) {
      let chars = 0;
      const fillsPage = (row: RawRow): boolean => {
        if (row.type === "acp_updates") row.json = expander.expand(sessionId, row);
        chars += row.json.length;
        return chars >= pageChars;
      };
      return database.until(fillsPage, `${ROWS_AFTER} ORDER BY sequence`, sessionId, sequence).map(fromRaw);
    },

    bytes: (sessionId) => database.all<{ bytes: number }>(BYTES, sessionId, sessionId)[0]?.bytes ?? 0,

    async measure(sessionId) {
      return (await reader.all<{ bytes: number }>(BYTES, sessionId, sessionId))[0]?.bytes ?? 0;
    },

    generationAt(sessionId, sequence) {
      const sql = "SELECT generation FROM log WHERE session_id = ? AND sequence >= ? ORDER BY sequence LIMIT 1";
      return database.all<{ generation: string }>(sql, sessionId, sequence)[0]?.generation;
    },

    nextOfType(sessionId, sequence, type) {
      const sql = `SELECT ${COLUMNS} ${rowsOfType(type)} AND sequence > ? ORDER BY sequence LIMIT 1`;
      return database.all<RawRow>(sql, sessionId, type, sequence).map(fromRaw)[0];
    },

    lastOfType(sessionId, sequence, type) {
      const sql = `SELECT ${COLUMNS} ${rowsOfType(type)} AND sequence <= ? ORDER BY sequence DESC LIMIT 1`;
      return database.all<RawRow>(sql, sessionId, type, sequence).map(fromRaw)[0];
    },

    latestContaining(sessionId, sequence, text, limit) {
      const sql = `${ROWS_AFTER} AND instr(json, ?) ORDER BY sequence DESC LIMIT ?`;
      return database.all<RawRow>(sql, sessionId, sequence, text, limit).map(fromRaw);
    },
  };
}
