import { asKey, type Database } from "./database.js";
import type { JournalEntry } from "./records.js";

/** The first result of each mutating command, by the envelope's client id and the command's id. */
export interface JournalTable {
  find(clientId: string, commandId: string): JournalEntry | undefined;
  add(clientId: string, commandId: string, entry: JournalEntry): void;
  /** A command that is resent after this runs again. */
  forgetBefore(time: string): void;
}

export function journalTable(database: Database): JournalTable {
  return {
    find(clientId, commandId) {
      return database.allJson<JournalEntry>("SELECT json FROM journal WHERE key = ?", asKey(clientId, commandId))[0];
    },

    add(clientId, commandId, entry) {
      const sql = "INSERT INTO journal (key, at, json) VALUES (?, ?, ?)";
      database.run(sql, asKey(clientId, commandId), new Date().toISOString(), JSON.stringify(entry));
    },

    forgetBefore: (time) => database.run("DELETE FROM journal WHERE at < ?", time),
  };
}
