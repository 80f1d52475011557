import { asKey, type Database } from "./database.js";
import type { JournalEntry } from "./records.js";
import type { StoreThread } from "./store-thread.js";

/** The first result of each mutating command, by the envelope's client id and the command's id. */
export interface JournalTable {
  find(clientId: string, commandId: string): JournalEntry | undefined;
  add(clientId: string, commandId: string, entry: JournalEntry): void;
  /**
   * Puts `result` in place of each result that holds a session's text, so that a resend still runs nothing. Results that
   * name no session may be this one's, and go too.
   */
  replaceTexts(sessionId: string, result: unknown): void;
  /** The next keys after `afterKey` of entries from before `time`. No index has the time, so it is read off the thread. */
  keysBefore(time: string, afterKey: string, limit: number): Promise<string[]>;
  /** A command that is resent after this runs again. */
  forget(keys: readonly string[]): void;
  /** Forgets every entry from before `time` at once, on the caller's thread. */
  forgetBefore(time: string): void;
}

export function journalTable(database: Database, reader: StoreThread): JournalTable {
  return {
    find(clientId, commandId) {
      return database.allJson<JournalEntry>("SELECT json FROM journal WHERE key = ?", asKey(clientId, commandId))[0];
    },

    add(clientId, commandId, entry) {
      const sql = "INSERT INTO journal (key, at, json) VALUES (?, ?, ?)";
      database.run(sql, asKey(clientId, commandId), new Date().toISOString(), JSON.stringify(entry));
    },

    replaceTexts(sessionId, result) {
      const sql = `UPDATE journal SET json = json_set(json, '$.result', json(?))
                   WHERE json -> '$.result.receipt.note' IS NOT NULL AND json ->> 'sessionId' IS ?`;
      for (const id of [sessionId, null]) database.run(sql, JSON.stringify(result), id);
    },

    async keysBefore(time, afterKey, limit) {
      const sql = "SELECT key FROM journal WHERE key > ? AND at < ? ORDER BY key LIMIT ?";
      return (await reader.all<{ key: string }>(sql, afterKey, time, limit)).map(({ key }) => key);
    },

    forget(keys) {
      for (const key of keys) database.run("DELETE FROM journal WHERE key = ?", key);
    },

    forgetBefore: (time) => database.run("DELETE FROM journal WHERE at < ?", time),
  };
}
