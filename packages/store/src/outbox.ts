import type { Database } from "./database.js";
import type { OutboxLine } from "./records.js";

/** The lines for each incarnation's agent, kept until the agent is known to have them. */
export interface OutboxTable {
  add(incarnation: string, line: OutboxLine): void;
  after(incarnation: string, number: number): OutboxLine[];
  forgetThrough(incarnation: string, number: number): void;
}

export function outboxTable(database: Database): OutboxTable {
  return {
    add(incarnation, { number, line }) {
      database.run("INSERT INTO outbox (incarnation, number, line) VALUES (?, ?, ?)", incarnation, number, line);
    },

    after(incarnation, number) {
      const sql = "SELECT number, line FROM outbox WHERE incarnation = ? AND number > ? ORDER BY number";
      return database.all<OutboxLine>(sql, incarnation, number);
    },

    forgetThrough(incarnation, number) {
      database.run("DELETE FROM outbox WHERE incarnation = ? AND number <= ?", incarnation, number);
    },
  };
}
