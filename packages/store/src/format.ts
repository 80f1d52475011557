import type { Database } from "./database.js";
import { StoreError } from "./store-error.js";

/** Entry n takes a store from format n to n + 1. A released entry never changes, and a new one only adds. */
const MIGRATIONS: readonly string[] = [
  `CREATE TABLE meta (key TEXT PRIMARY KEY, value INTEGER NOT NULL) STRICT;
   INSERT INTO meta VALUES ('format_version', 0), ('min_reader_version', 1), ('epoch', 0);
   CREATE TABLE sessions (id TEXT PRIMARY KEY, name TEXT UNIQUE, json TEXT NOT NULL) STRICT;
   CREATE TABLE bindings (session_id TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
   CREATE TABLE guards (session_id TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
   CREATE TABLE incarnations (session_id TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
   CREATE TABLE permissions (session_id TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
   CREATE TABLE prompts (
     ordinal INTEGER PRIMARY KEY, session_id TEXT NOT NULL, key TEXT NOT NULL, correlated INTEGER NOT NULL,
     ended INTEGER NOT NULL, json TEXT NOT NULL, content TEXT, UNIQUE (session_id, key)
   ) STRICT;
   CREATE INDEX prompts_in_order ON prompts (session_id, ended, correlated, ordinal);
   CREATE TABLE outbox (
     incarnation TEXT NOT NULL, number INTEGER NOT NULL, line TEXT NOT NULL, PRIMARY KEY (incarnation, number)
   ) STRICT;
   CREATE TABLE log (
     session_id TEXT NOT NULL, sequence INTEGER NOT NULL, count INTEGER NOT NULL, generation TEXT NOT NULL,
     correlation_json TEXT, at TEXT NOT NULL, type TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (session_id, sequence)
   ) STRICT;
   CREATE TABLE journal (key TEXT PRIMARY KEY, at TEXT NOT NULL, json TEXT NOT NULL) STRICT, WITHOUT ROWID;`,
  // A checkpoint's or a handover's result is the only one that holds a user's or an agent's text.
  // Triggers run under 0.2.0 too, so what it deletes leaves no text in tables that it does not know.
  `CREATE INDEX journal_texts ON journal (json ->> 'sessionId') WHERE json -> '$.result.receipt.note' IS NOT NULL;
   CREATE TABLE undos (
     ordinal INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, session_id TEXT NOT NULL, turn INTEGER, state TEXT,
     json TEXT NOT NULL, plan TEXT
   ) STRICT;
   CREATE INDEX undos_by_turn ON undos (session_id, turn);
   CREATE INDEX undos_by_state ON undos (state, session_id);
   CREATE INDEX log_events ON log (session_id, type, sequence) WHERE type NOT IN ('acp_updates', 'prompt_lifecycle');
   CREATE TABLE turns (
     session_id TEXT NOT NULL, number INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (session_id, number)
   ) STRICT, WITHOUT ROWID;
   CREATE TABLE log_patches (
     session_id TEXT NOT NULL, sequence INTEGER NOT NULL, base INTEGER NOT NULL, json TEXT NOT NULL,
     PRIMARY KEY (session_id, sequence)
   ) STRICT, WITHOUT ROWID;
   CREATE TRIGGER log_patches_go AFTER DELETE ON log BEGIN
     DELETE FROM log_patches
     WHERE session_id = old.session_id AND sequence > old.sequence - old.count AND sequence <= old.sequence;
   END;
   CREATE TABLE whole_permissions (
     session_id TEXT NOT NULL, request_id TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (session_id, request_id)
   ) STRICT;
   CREATE TRIGGER whole_permissions_go AFTER DELETE ON permissions BEGIN
     DELETE FROM whole_permissions WHERE session_id = old.session_id;
   END;
   CREATE TABLE feed (sequence INTEGER PRIMARY KEY, run TEXT NOT NULL, json TEXT NOT NULL) STRICT;
   CREATE TABLE notifications (ordinal INTEGER PRIMARY KEY, cursor TEXT NOT NULL UNIQUE, json TEXT NOT NULL) STRICT;
   CREATE TABLE removals (session_id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
   CREATE TABLE snapshot_claims (session_id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;`,
];

/** The newest format that this release writes. It opens any store whose minimum reader version is no higher. */
export const STORE_FORMAT_VERSION: number = MIGRATIONS.length;

/** Refuses a store that this release may not touch, and writes nothing. Gives the store's format, or 0 if it is empty. */
export function checkFormat(database: Database): number {
  if (database.all("SELECT 1 FROM sqlite_schema LIMIT 1").length === 0) return 0;
  const minReaderVersion = readMeta(database, "min_reader_version");
  if (minReaderVersion > STORE_FORMAT_VERSION) {
    const reason = `it needs a reader of format ${minReaderVersion}, and this release reads ${STORE_FORMAT_VERSION}`;
    throw new StoreError(reason, "store_too_new");
  }
  return readMeta(database, "format_version");
}

export function migrate(database: Database, fromVersion: number): void {
  if (fromVersion >= STORE_FORMAT_VERSION) return;
  for (const migration of MIGRATIONS.slice(fromVersion)) database.exec(migration);
  database.run("UPDATE meta SET value = ? WHERE key = 'format_version'", STORE_FORMAT_VERSION);
}

export function readMeta(database: Database, key: string): number {
  const [row] = database.all<{ value: number }>("SELECT value FROM meta WHERE key = ?", key);
  if (!row) throw new StoreError(`its table meta has no ${key}`);
  return row.value;
}
