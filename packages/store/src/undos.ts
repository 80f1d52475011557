import type { UndoResult } from "@holdfast/protocol";
import type { Database } from "./database.js";

/** One request to undo or redo. Until it has ended it is an intent, and `result` is what it is to give. */
export interface UndoRecord {
  id: string;
  sessionId: string;
  result: UndoResult;
  /** How many turns had started when it ended. */
  afterTurn?: number;
  /** Only the home that began it finishes it, and only if no older release has had the store since. */
  intent?: { homeId: string; root: string; epoch: number };
}

/** Each session's undos and redos, in order. 0.2.0 never reads them. */
export interface UndoTable {
  /** With `planJson` it is an intent, and without it a refusal. */
  add(record: UndoRecord, planJson?: string): void;
  /** Ends an intent, whose agent is then still to be told. */
  finish(record: UndoRecord): void;
  find(id: string): UndoRecord | undefined;
  planJson(id: string): string | undefined;
  /** The intents of all sessions. */
  unfinished(): UndoRecord[];
  /** Those that began and have ended, oldest first. */
  ended(sessionId: string): UndoRecord[];
  /** The latest that began on a turn. */
  latest(sessionId: string, turn: number): UndoRecord | undefined;
  /** The turn whose undo is the latest that no redo has brought back. */
  lastUndoneTurn(sessionId: string): number | undefined;
  /** Those that the agent has not been told of, oldest first. */
  untold(sessionId: string): UndoRecord[];
  markTold(sessionId: string): void;
}

export function undoTable(database: Database): UndoTable {
  const select = (rest: string, ...values: (string | number)[]): UndoRecord[] =>
    database.allJson<UndoRecord>(`SELECT json FROM undos WHERE ${rest}`, ...values);
  return {
    add(record, planJson) {
      const sql = "INSERT INTO undos (id, session_id, turn, state, json, plan) VALUES (?, ?, ?, ?, ?, ?)";
      const [turn, state] = planJson ? [record.result.turn, "unfinished"] : [null, null];
      database.run(sql, record.id, record.sessionId, turn, state, JSON.stringify(record), planJson ?? null);
    },
    finish(record) {
      database.run("UPDATE undos SET state = 'untold', json = ? WHERE id = ?", JSON.stringify(record), record.id);
    },
    find: (id) => select("id = ?", id)[0],
    planJson: (id) => database.all<{ plan: string }>("SELECT plan FROM undos WHERE id = ?", id)[0]?.plan,
    unfinished: () => select("state = 'unfinished' ORDER BY ordinal"),
    ended: (sessionId) =>
      select("session_id = ? AND turn NOT NULL AND state IS NOT 'unfinished' ORDER BY ordinal", sessionId),
    latest: (sessionId, turn) =>
      select("session_id = ? AND turn = ? ORDER BY ordinal DESC LIMIT 1", sessionId, turn)[0],
    lastUndoneTurn(sessionId) {
      const sql = `SELECT turn FROM undos
                   WHERE ordinal IN (SELECT max(ordinal) FROM undos WHERE session_id = ? AND turn NOT NULL GROUP BY turn)
                     AND (json ->> '$.result.action' = 'undo' OR json ->> '$.result.status' = 'incomplete')
                   ORDER BY ordinal DESC LIMIT 1`;
      return database.all<{ turn: number }>(sql, sessionId)[0]?.turn;
    },
    untold: (sessionId) => select("state = 'untold' AND session_id = ? ORDER BY ordinal", sessionId),
    markTold(sessionId) {
      database.run("UPDATE undos SET state = NULL WHERE state = 'untold' AND session_id = ?", sessionId);
    },
  };
}
