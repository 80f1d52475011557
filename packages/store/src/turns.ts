import type { UnknownChanges } from "@holdfast/protocol";
import type { Database } from "./database.js";
import { rowsOfType } from "./log-index.js";
import { removalTable } from "./removals.js";

/** The snapshots around one turn in a git work tree. */
export interface TurnRecord {
  /** Its `turn_started` is the log's nth. */
  number: number;
  promptId: string;
  /** The real path of the top of its work tree. */
  root: string;
  /** The store's epoch when it began. */
  epoch: number;
  /** The commit that `HEAD` named when it began. */
  head?: string;
  before?: string;
  /** A turn that has ended with neither this nor `unknown` was ended by a release that takes no snapshots. */
  after?: string;
  unknown?: UnknownChanges;
  shared?: boolean;
  madeCommits?: boolean;
  /** How many files it changed, once it has `after`. */
  totalFiles?: number;
}

/** Each session's turns, by number. */
export interface TurnTable {
  /** How many turns had started at or before `sequence`, under any release. */
  countStarted(sessionId: string, sequence: number): number;
  save(sessionId: string, turn: TurnRecord): void;
  find(sessionId: string, number: number): TurnRecord | undefined;
  /** The last recorded turn with a number below `before`, or of all. */
  latest(sessionId: string, before?: number): TurnRecord | undefined;
  /** Oldest first. */
  all(sessionId: string): TurnRecord[];
  /** Those from `first` to `last`, in order. */
  between(sessionId: string, first: number, last: number): TurnRecord[];
  /** Notes that a session may own snapshots. A claim that outlives its session is the intent to delete them. */
  claim(sessionId: string): void;
  /** The claims of sessions that are gone, whichever release removed them. */
  abandonedClaims(): string[];
  /** Ends a claim, and adds what its session has left behind to the removals. */
  release(sessionId: string): void;
}

export function turnTable(database: Database): TurnTable {
  const select = (rest: string, ...values: (string | number)[]): TurnRecord[] =>
    database.allJson<TurnRecord>(`SELECT json FROM turns WHERE session_id = ? ${rest}`, ...values);
  /** Each session's latest count, so that the next reads only the turns in between. `through` is a turn's start. */
  const counted = new Map<string, { through: number; count: number }>();
  const ofStarts = (value: string, sessionId: string, after: number, through: number): number => {
    const sql = `SELECT ${value} AS value ${rowsOfType("turn_started")} AND sequence > ? AND sequence <= ?`;
    return database.all<{ value: number | null }>(sql, sessionId, "turn_started", after, through)[0]?.value ?? 0;
  };
  return {
    countStarted(sessionId, sequence) {
      const through = ofStarts("max(sequence)", sessionId, 0, sequence);
      if (through === 0) return 0;
      const known = counted.get(sessionId) ?? { through: 0, count: 0 };
      const count =
        through >= known.through
          ? known.count + ofStarts("count(*)", sessionId, known.through, through)
          : known.count - ofStarts("count(*)", sessionId, through, known.through);
      counted.set(sessionId, { through, count });
      return count;
    },
    save(sessionId, turn) {
      database.run("INSERT OR REPLACE INTO turns VALUES (?, ?, ?)", sessionId, turn.number, JSON.stringify(turn));
    },
    find: (sessionId, number) => select("AND number = ?", sessionId, number)[0],
    latest: (sessionId, before = Number.MAX_SAFE_INTEGER) =>
      select("AND number < ? ORDER BY number DESC LIMIT 1", sessionId, before)[0],
    all: (sessionId) => select("ORDER BY number", sessionId),
    between: (sessionId, first, last) => select("AND number BETWEEN ? AND ? ORDER BY number", sessionId, first, last),
    claim(sessionId) {
      database.run("INSERT OR IGNORE INTO snapshot_claims VALUES (?)", sessionId);
    },
    abandonedClaims: () =>
      database
        .all<{ id: string }>("SELECT session_id AS id FROM snapshot_claims EXCEPT SELECT id FROM sessions")
        .map(({ id }) => id),
    release(sessionId) {
      database.run("DELETE FROM snapshot_claims WHERE session_id = ?", sessionId);
      removalTable(database).add(sessionId);
    },
  };
}
