import { closeSync, openSync } from "node:fs";
import type { DatabaseSyncInstance, StatementSyncInstance } from "@photostructure/sqlite";
import { DatabaseSync } from "./sqlite.js";
import { StoreError, StoreReadError } from "./store-error.js";

/** How long a write waits for another program, such as a backup, to unlock the file. */
const BUSY_TIMEOUT_MS = 2000;

const LARGE_VALUE_CHARS = 1024 * 1024;

export type Value = string | number | null;

/**
 * Encodes untrusted text as a key. The driver cuts a bound string at its first NUL and changes lone surrogates, which
 * would make different ids equal; JSON has neither.
 */
export function asKey(...parts: string[]): string {
  return JSON.stringify(parts);
}

/** SQLite with cached statements, on which every failure is a {@link StoreError}. */
export class Database {
  readonly #path: string;
  #sqlite: DatabaseSyncInstance;
  readonly #statements = new Map<string, StatementSyncInstance>();

  constructor(path: string, { readOnly = false } = {}) {
    this.#path = path;
    this.#sqlite = withStoreError(() => {
      // SQLite gives its other files this one's mode, and would quietly open a read-only file for reading.
      if (!readOnly) closeSync(openSync(path, "a", 0o600));
      return new DatabaseSync(path, { readOnly, timeout: BUSY_TIMEOUT_MS });
    });
  }

  /** Sets how the store's one writer commits. */
  configureWriter(): void {
    // On macOS only a full sync reaches the disk.
    this.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
    this.exec("PRAGMA secure_delete = ON; PRAGMA wal_autocheckpoint = 0");
  }

  /** Closes the writer's connection, runs `meanwhile`, and opens whatever file then has the path. */
  reopen(meanwhile: () => void): void {
    this.close();
    try {
      meanwhile();
    } finally {
      this.#sqlite = withStoreError(() => new DatabaseSync(this.#path, { timeout: BUSY_TIMEOUT_MS }));
      this.configureWriter();
    }
  }

  /** Checkpoints and deletes the write-ahead log, which SQLite refuses while another connection has the file open. */
  tryLeaveWal(): boolean {
    this.exec("PRAGMA busy_timeout = 0");
    try {
      return this.all<{ journal_mode: string }>("PRAGMA journal_mode = DELETE")[0]?.journal_mode === "delete";
    } catch {
      return false;
    } finally {
      this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  pragma(name: string): number {
    return this.all<Record<string, number>>(`PRAGMA ${name}`)[0]?.[name] ?? 0;
  }

  /** As `run`, and gives how many rows changed. */
  changes(sql: string, ...values: Value[]): number {
    return withStoreError(() => Number(this.#statement(sql).run(...values).changes));
  }

  exec(sql: string): void {
    withStoreError(() => this.#sqlite.exec(sql));
  }

  run(sql: string, ...values: Value[]): void {
    withStoreError(() => {
      const statement = this.#statement(sql);
      statement.run(...values);
      // A statement keeps a copy of its values until it is given others. This takes no step.
      if (values.some((value) => typeof value === "string" && value.length > LARGE_VALUE_CHARS))
        statement.iterate(...values.map(() => null)).return?.();
    });
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#read(() => this.#statement(sql).all(...values) as Row[]);
  }

  /** The JSON in each row's column `json`. */
  allJson<Parsed>(sql: string, ...values: Value[]): Parsed[] {
    return this.#read(() => this.all<{ json: string }>(sql, ...values).map((row) => JSON.parse(row.json) as Parsed));
  }

  /** Rows up to and including the first for which `isLast` holds. */
  until<Row>(isLast: (row: Row) => boolean, sql: string, ...values: Value[]): Row[] {
    return this.#read(() => {
      const rows: Row[] = [];
      try {
        for (const row of this.#statement(sql).iterate(...values) as Iterable<Row>) {
          rows.push(row);
          if (isLast(row)) break;
        }
      } catch (error) {
        // The driver would throw the same error again at the statement's next use, which may be for another session.
        this.#statements.delete(sql);
        throw error;
      }
      return rows;
    });
  }

  transaction(work: () => void): void {
    this.run("BEGIN IMMEDIATE");
    try {
      work();
      this.run("COMMIT");
    } catch (error) {
      // After some errors SQLite has rolled back by itself.
      if (this.#sqlite.isTransaction) this.run("ROLLBACK");
      throw error;
    }
  }

  /** Empties the write-ahead log into the main file. SQLite reports a reader that prevents this in a row, not as an error. */
  checkpoint({ waits }: { waits: boolean }): boolean {
    if (!waits) this.exec("PRAGMA busy_timeout = 0");
    try {
      return this.all<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)")[0]?.busy === 0;
    } finally {
      this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  close(): void {
    this.#statements.clear();
    withStoreError(() => this.#sqlite.close());
  }

  /** A failed read spoils the transaction that it is in, so there it counts as a failed write. */
  #read<Result>(query: () => Result): Result {
    const isAlone = this.#sqlite.isOpen && !this.#sqlite.isTransaction;
    try {
      return query();
    } catch (error) {
      throw isAlone ? new StoreReadError(error) : new StoreError(error);
    }
  }

  #statement(sql: string): StatementSyncInstance {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#sqlite.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}

function withStoreError<Result>(operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    throw error instanceof StoreError ? error : new StoreError(error);
  }
}
