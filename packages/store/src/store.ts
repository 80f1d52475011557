import { markBudgetsLate, noteOlderRelease, reconcilePolicies } from "./after-rollback.js";
import { Database } from "./database.js";
import { type FeedTable, openFeed } from "./feed.js";
import { checkFormat, migrate, readMeta } from "./format.js";
import { findDamageSync } from "./integrity.js";
import { type JournalTable, journalTable } from "./journal.js";
import { type LogTable, logTable } from "./log.js";
import { type NotificationTable, notificationTable } from "./notifications.js";
import { unabridgePermissions } from "./open-requests.js";
import { type OutboxTable, outboxTable } from "./outbox.js";
import type { SessionOutline, StoredSession } from "./records.js";
import { type RemovalTable, removalTable } from "./removals.js";
import { type SessionTable, sessionTable } from "./sessions.js";
import { StoreError } from "./store-error.js";
import { StoreThread } from "./store-thread.js";
import { type TurnTable, turnTable } from "./turns.js";
import { type UndoTable, undoTable } from "./undos.js";
import { Upkeep } from "./upkeep.js";

/** An open store. Every failure is a {@link StoreError}. */
export interface Store {
  /** Higher than that of every earlier opening. */
  readonly epoch: number;
  /** The epoch in which 0.2.0 last had the store, or 0. */
  readonly olderReleaseEpoch: number;
  readonly sessions: SessionTable;
  readonly log: LogTable;
  readonly feed: FeedTable;
  readonly outbox: OutboxTable;
  readonly journal: JournalTable;
  readonly turns: TurnTable;
  readonly undos: UndoTable;
  readonly notifications: NotificationTable;
  readonly removals: RemovalTable;
  readonly upkeep: Upkeep;
  /** Runs reads that may be slow, off the caller's thread. */
  readonly reader: Pick<StoreThread, "all">;
  /** Runs `work`, and returns once all its writes are synced. If it throws, none of them is kept. */
  transaction(work: () => void): void;
  /** Read from the file each time. */
  minReaderVersion(): number;
  /** Moves all that the write-ahead log holds into the main file. It throws if a reader keeps it from that for long. */
  consolidate(): void;
  /** Reads the whole file on the caller's thread, and says what is wrong with it. A daemon uses `upkeep` instead. */
  findDamage(): string[];
  /** Gives the space of deleted rows back, on the caller's thread. It needs room for a copy. A daemon uses `upkeep`. */
  compact(): void;
  close(): void;
}

/**
 * Opens, creates or migrates the store, and gives its sessions. The caller must hold the home's lock. A store that is
 * too new or cannot be understood is refused, and left as it was.
 */
export function openStore(path: string): { store: Store; sessions: StoredSession[] } {
  const { store } = openStoreLazily(path);
  try {
    return { store, sessions: store.sessions.loadAll() };
  } catch (error) {
    store.close();
    throw error;
  }
}

/** As {@link openStore}, but it gives only each session's outline, so that a large home opens quickly. */
export function openStoreLazily(path: string): { store: Store; sessions: SessionOutline[] } {
  const database = new Database(path);
  const reader = new StoreThread(path);
  const upkeep = new Upkeep(database, path, reader);
  try {
    const formatVersion = checkFormat(database);
    if (formatVersion === 0) database.exec("PRAGMA auto_vacuum = INCREMENTAL");
    database.configureWriter();
    const table = sessionTable(database);
    let sessions: SessionOutline[] = [];
    let olderReleaseEpoch = 0;
    let feed!: FeedTable;
    database.transaction(() => {
      migrate(database, formatVersion);
      database.run("UPDATE meta SET value = value + 1 WHERE key = 'epoch'");
      olderReleaseEpoch = noteOlderRelease(database, readMeta(database, "epoch"));
      reconcilePolicies(database, table, readMeta(database, "epoch"));
      const followsOlderRelease = olderReleaseEpoch === readMeta(database, "epoch") - 1;
      if (followsOlderRelease) markBudgetsLate(database);
      feed = openFeed(database, followsOlderRelease);
      sessions = table.outlines();
    });
    const store: Store = {
      epoch: readMeta(database, "epoch"),
      olderReleaseEpoch,
      sessions: table,
      log: logTable(database, reader),
      feed,
      outbox: outboxTable(database),
      journal: journalTable(database, reader),
      turns: turnTable(database),
      undos: undoTable(database),
      reader,
      notifications: notificationTable(database),
      removals: removalTable(database),
      upkeep,
      transaction(work) {
        database.transaction(work);
        upkeep.afterCommit();
      },
      minReaderVersion: () => readMeta(database, "min_reader_version"),
      consolidate() {
        if (!database.checkpoint({ waits: true })) {
          throw new StoreError("another program is reading it, so its latest commits are only in its write-ahead log");
        }
      },
      findDamage: () => findDamageSync(path),
      compact: () => database.exec("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)"),
      close() {
        void upkeep.stop();
        unabridgePermissions(database);
        database.close();
      },
    };
    return { store, sessions };
  } catch (error) {
    database.close();
    throw error;
  }
}
