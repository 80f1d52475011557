import { randomBytes, randomInt } from "node:crypto";
import type { FeedState, MilestoneEvent } from "@holdfast/protocol";
import type { Database } from "./database.js";
import { readMeta } from "./format.js";

const KEPT_EVENTS = 100_000;
/** Each so many events, at most twice as many of the oldest go. */
const TRIM_EVERY = 64;

type Unplaced<Event> = Event extends unknown ? Omit<Event, "cursor"> : never;
type ResetReason = Extract<FeedState, { type: "reset" }>["reason"];

interface Place {
  sequence: number;
  run: string;
}

/**
 * The milestones of all sessions, in one order. A cursor names the feed, a row, and the opening of the store that wrote
 * that row: a file that was put back numbers its new rows as the lost ones were.
 */
export interface FeedTable {
  append(event: Unplaced<MilestoneEvent>): MilestoneEvent;
  /** The cursor of the latest event. */
  head(): string;
  /** The oldest cursor that can be read on from. */
  start(): string;
  /** The next events, or why they cannot be given. */
  read(after: string, limit: number): MilestoneEvent[] | ResetReason;
}

/** It runs as the store is opened. A new feed, and one that has missed events, gets an empty row to begin from. */
export function openFeed(database: Database, hasGap: boolean): FeedTable {
  const run = randomBytes(4).toString("hex");
  const insert = (json: string): number =>
    (database.all<Place>("INSERT INTO feed (run, json) VALUES (?, ?) RETURNING sequence", run, json)[0] as Place)
      .sequence;
  const isNew = database.changes("INSERT OR IGNORE INTO meta VALUES ('feed_id', ?)", randomInt(2 ** 32)) > 0;
  if (isNew || hasGap) database.run("INSERT OR REPLACE INTO meta VALUES ('feed_floor', ?)", insert("null"));
  const id = readMeta(database, "feed_id").toString(16);
  const floor = readMeta(database, "feed_floor");

  const cursorOf = (place: Place): string => `${id}-${place.sequence}-${place.run}`;
  const firstFrom = (sequence: number): Place | undefined =>
    database.all<Place>("SELECT sequence, run FROM feed WHERE sequence >= ? ORDER BY sequence LIMIT 1", sequence)[0];
  return {
    append(event) {
      const sequence = insert(JSON.stringify(event));
      if (sequence % TRIM_EVERY === 0) {
        const oldest = `SELECT sequence FROM feed WHERE sequence < ? ORDER BY sequence LIMIT ${2 * TRIM_EVERY}`;
        database.run(`DELETE FROM feed WHERE sequence IN (${oldest})`, sequence - KEPT_EVENTS);
      }
      return { cursor: cursorOf({ sequence, run }), ...event };
    },
    head: () => cursorOf(database.all("SELECT sequence, run FROM feed ORDER BY sequence DESC LIMIT 1")[0] as Place),
    start: () => cursorOf(firstFrom(floor) as Place),
    read(after, limit) {
      const [feedId, number] = after.split("-");
      const sequence = Number(number);
      const place = firstFrom(sequence);
      if (feedId !== id || !place) return "unknown_cursor";
      if (place.sequence > sequence) return "too_old";
      if (cursorOf(place) !== after) return "unknown_cursor";
      if (sequence < floor) return "older_daemon";
      const sql = "SELECT sequence, run, json FROM feed WHERE sequence > ? ORDER BY sequence LIMIT ?";
      return database
        .all<Place & { json: string }>(sql, sequence, limit)
        .map((row) => ({ cursor: cursorOf(row), ...(JSON.parse(row.json) as Unplaced<MilestoneEvent>) }));
    },
  };
}
