/** Which parts of which logs hold a text. It is derived from the store, in a file of its own that may be deleted at any time. */
import { rmSync } from "node:fs";
import { Database } from "./database.js";
import { StoreError } from "./store-error.js";

/** It changes with the schema, and with what counts as a log's text. */
const VERSION = 3;
/** A text that more rows hold is common, and is looked for one session at a time. */
const MAX_RARE_ROWS = 2000;
/** Erasing a row's trigrams is many times slower than adding them, so past this much text all are made anew. */
const MAX_ERASED_BYTES = 64 * 1024;
const REFILLED_ROWS = 256;

// The rows of `texts` up to `state.filled` are in `trigrams`. The others are read one by one.
// An empty text stands for one that is not known, and so may hold anything.
const SCHEMA = `
  CREATE TABLE state (filled INTEGER NOT NULL, checked_by TEXT NOT NULL) STRICT;
  INSERT INTO state VALUES (0, '');
  CREATE TABLE logs (
    session_id TEXT PRIMARY KEY, after INTEGER NOT NULL, through INTEGER NOT NULL, stamp TEXT NOT NULL,
    is_settled INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, session_id TEXT NOT NULL, after INTEGER NOT NULL, through INTEGER NOT NULL,
    text TEXT NOT NULL
  ) STRICT;
  CREATE INDEX texts_in_order ON texts (session_id, after);
  CREATE INDEX unknown_texts ON texts (id) WHERE text = '';
  CREATE VIRTUAL TABLE trigrams USING fts5(
    text, content = texts, content_rowid = id, tokenize = 'trigram case_sensitive 1', detail = none, columnsize = 0
  );
  INSERT INTO trigrams (trigrams, rank) VALUES ('secure-delete', 1);
  PRAGMA user_version = ${VERSION};`;

/** The part of a log after one sequence number, up to and including another. */
export interface LogRange {
  after: number;
  through: number;
}

/** A part of a log as it is indexed. */
export interface IndexedRange extends LogRange {
  sessionId: string;
  /** Names the part's last row. */
  stamp: string;
  /** No tool or question is open at its end, so only an event with text can change its text. */
  isSettled: boolean;
}

export function removeTextIndex(path: string): void {
  for (const end of ["-journal", ""]) rmSync(path + end, { force: true });
}

/** Every failure is a {@link StoreError}, after which the file should be removed. */
export class TextIndex {
  readonly #database: Database;

  constructor(path: string) {
    const database = new Database(path);
    this.#database = database;
    try {
      // A write-ahead log would keep deleted text. A rollback journal goes with each commit.
      database.exec("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY");
      if (database.all("SELECT 1 FROM sqlite_schema LIMIT 1").length === 0) {
        database.exec("PRAGMA auto_vacuum = FULL");
        database.transaction(() => database.exec(SCHEMA));
      }
      if (this.#value("SELECT user_version AS value FROM pragma_user_version") !== VERSION) {
        throw new StoreError("it has another format");
      }
    } catch (error) {
      database.close();
      throw error;
    }
  }

  /** Who last compared the index with the store's rows. */
  get checkedBy(): string {
    return this.#value<string>("SELECT checked_by AS value FROM state");
  }

  set checkedBy(name: string) {
    this.#database.run("UPDATE state SET checked_by = ?", name);
  }

  /** The last indexed part of each log. All that comes before it is indexed too. */
  lastRanges(): Map<string, IndexedRange> {
    const sql = `SELECT json_group_array(json_object('sessionId', session_id, 'after', after, 'through', through,
                   'stamp', stamp, 'isSettled', json(iif(is_settled, 'true', 'false')))) AS json FROM logs`;
    const ranges = this.#database.allJson<IndexedRange[]>(sql).flat();
    return new Map(ranges.map((range) => [range.sessionId, range]));
  }

  /** Adds parts, in each log's order. One that begins where an indexed one does takes its place. An empty text is always found. */
  add(parts: readonly (IndexedRange & { texts: readonly string[] })[]): void {
    const database = this.#database;
    database.transaction(() => {
      for (const { sessionId, after, through, stamp, isSettled, texts } of parts) {
        const last = [sessionId, after, through, stamp, Number(isSettled)];
        database.run("INSERT OR REPLACE INTO logs VALUES (?, ?, ?, ?, ?)", ...last);
        const rows = "session_id = ? AND after = ?";
        const old = database.all<{ text: string }>(
          `SELECT text FROM texts WHERE ${rows} ORDER BY id`,
          sessionId,
          after,
        );
        // A log's last part most often grows by rows that have no text.
        if (old.length === texts.length && old.every(({ text }, at) => text === texts[at])) {
          database.run(`UPDATE texts SET through = ? WHERE ${rows}`, through, sessionId, after);
          continue;
        }
        if (old.length > 0) this.#erase([sessionId], after);
        const sql = "INSERT INTO texts (session_id, after, through, text) VALUES (?, ?, ?, ?)";
        for (const text of texts) database.run(sql, sessionId, after, through, text);
      }
    });
  }

  /** Puts some more texts' trigrams into the index, and says whether there were any. */
  fill(): boolean {
    const database = this.#database;
    const filled = this.#filled();
    const sql = "SELECT max(id) AS value FROM (SELECT id FROM texts WHERE id > ? ORDER BY id LIMIT ?)";
    const last = this.#value<number | null>(sql, filled, REFILLED_ROWS);
    if (last === null) return false;
    database.transaction(() => {
      database.run(
        "INSERT INTO trigrams (rowid, text) SELECT id, text FROM texts WHERE id > ? AND id <= ?",
        filled,
        last,
      );
      database.run("UPDATE state SET filled = ?", last);
    });
    return true;
  }

  /** Leaves nothing of these sessions in the file. */
  remove(sessionIds: readonly string[]): void {
    if (sessionIds.length === 0) return;
    const database = this.#database;
    database.transaction(() => {
      this.#erase(sessionIds, 0);
      for (const sessionId of sessionIds) database.run("DELETE FROM logs WHERE session_id = ?", sessionId);
    });
  }

  /** Gives a way to list the parts of a session's log that hold `text`, in order. */
  find(text: string): (sessionId: string) => LogRange[] {
    const rare = this.#findRare(text);
    if (rare) return (sessionId) => rare.get(sessionId) ?? [];
    const sql =
      "SELECT after, through FROM texts WHERE session_id = ? AND (instr(text, ?) OR text = '') GROUP BY after ORDER BY after";
    return (sessionId) => this.#database.all<LogRange>(sql, sessionId, text);
  }

  close(): void {
    this.#database.close();
  }

  #findRare(text: string): Map<string, LogRange[]> | undefined {
    type Row = LogRange & { sessionId: string };
    const letters = [...text];
    const trigrams = new Set(letters.slice(2).map((_, at) => letters.slice(at, at + 3).join("")));
    const query = [...trigrams].map((trigram) => `"${trigram.replaceAll('"', '""')}"`).join(" ");
    const select = (from: string, value: string | number): Row[] => {
      const sql = `SELECT session_id AS sessionId, after, through FROM ${from} AND instr(texts.text, ?) LIMIT ?`;
      return this.#database.all<Row>(sql, value, text, MAX_RARE_ROWS + 1);
    };
    const rows = query ? select("trigrams CROSS JOIN texts ON id = trigrams.rowid WHERE trigrams MATCH ?", query) : [];
    if (rows.length <= MAX_RARE_ROWS) rows.push(...select("texts WHERE id > ?", query ? this.#filled() : 0));
    if (rows.length > MAX_RARE_ROWS) return undefined;

    rows.push(...this.#database.all<Row>("SELECT session_id AS sessionId, after, through FROM texts WHERE text = ''"));
    const found = new Map<string, LogRange[]>();
    for (const row of rows.sort((one, other) => one.after - other.after)) {
      const ranges = found.get(row.sessionId) ?? [];
      if (ranges.at(-1)?.after !== row.after) ranges.push(row);
      found.set(row.sessionId, ranges);
    }
    return found;
  }

  #erase(sessionIds: readonly string[], after: number): void {
    const database = this.#database;
    const rows = "FROM texts WHERE session_id IN (SELECT value FROM json_each(?)) AND after >= ?";
    const values = [JSON.stringify(sessionIds), after];
    const filledRows = `${rows} AND +id <= (SELECT filled FROM state)`;
    if (this.#value(`SELECT total(octet_length(text)) AS value ${filledRows}`, ...values) > MAX_ERASED_BYTES) {
      database.exec("INSERT INTO trigrams (trigrams) VALUES ('delete-all'); UPDATE state SET filled = 0");
    }
    const sql = `INSERT INTO trigrams (trigrams, rowid, text) SELECT 'delete', id, text ${filledRows} ORDER BY id`;
    database.run(sql, ...values);
    database.run(`DELETE ${rows}`, ...values);
  }

  #filled(): number {
    return this.#value("SELECT filled AS value FROM state");
  }

  #value<Value = number>(sql: string, ...values: (string | number)[]): Value {
    const [row] = this.#database.all<{ value: Value }>(sql, ...values);
    if (!row) throw new StoreError("it lacks a row");
    return row.value;
  }
}
