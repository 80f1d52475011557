import { noteOlderRelease, reconcilePolicies } from "./after-rollback.js";
import { Database } from "./database.js";
import { checkFormat, migrate, readMeta } from "./format.js";
import { findDamage } from "./integrity.js";
import { type JournalTable, journalTable } from "./journal.js";
import { type LogTable, logTable } from "./log.js";
import { unabridgePermissions } from "./open-requests.js";
import { type OutboxTable, outboxTable } from "./outbox.js";
import type { SessionOutline } from "./records.js";
import { type SessionTable, sessionTable } from "./sessions.js";
import { StoreError } from "./store-error.js";
import { StoreThread } from "./store-thread.js";
import { type TurnTable, turnTable } from "./turns.js";
import { type UndoTable, undoTable } from "./undos.js";

/** An open store. Every failure is a {@link StoreError}. */
export interface Store {
  /** Higher than that of every earlier opening. */
  readonly epoch: number;
  /** The epoch in which 0.2.0 last had the store, or 0. */
  readonly olderReleaseEpoch: number;
  readonly sessions: SessionTable;
  readonly log: LogTable;
  readonly outbox: OutboxTable;
  readonly journal: JournalTable;
  readonly turns: TurnTable;
  readonly undos: UndoTable;
  /** Runs reads that may be slow, off the caller's thread. */
  readonly reader: Pick<StoreThread, "all">;
  /** Runs `work`, and returns once all its writes are synced. If it throws, none of them is kept. */
  transaction(work: () => void): void;
  /** Read from the file each time. */
  minReaderVersion(): number;
  /** Reads the whole file, and says what is wrong with it. It never throws. */
  findDamage(): string[];
  /** Moves all that the write-ahead log holds into the main file. It throws if a reader keeps it from that for long. */
  consolidate(): void;
  /** As `consolidate`, but it waits for no reader, and says whether the write-ahead log is now empty. */
  tryConsolidate(): boolean;
  /** Gives the space of deleted rows back to the disk. It needs room for a copy, and changes nothing if it fails. */
  compact(): void;
  close(): void;
}

/**
 * Opens, creates or migrates the store, and gives its sessions. The caller must hold the home's lock. A store that is
 * too new or cannot be understood is refused, and left as it was.
 */
export function openStore(path: string): { store: Store; sessions: SessionOutline[] } {
  const database = new Database(path);
  const reader = new StoreThread(path);
  try {
    const formatVersion = checkFormat(database);
    // On macOS only a full sync reaches the disk.
    database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
    database.exec("PRAGMA secure_delete = ON");
    const table = sessionTable(database);
    let sessions: SessionOutline[] = [];
    let olderReleaseEpoch = 0;
    database.transaction(() => {
      migrate(database, formatVersion);
      database.run("UPDATE meta SET value = value + 1 WHERE key = 'epoch'");
      olderReleaseEpoch = noteOlderRelease(database, readMeta(database, "epoch"));
      reconcilePolicies(database, table, readMeta(database, "epoch"));
      sessions = table.outlines();
    });
    const store: Store = {
      epoch: readMeta(database, "epoch"),
      olderReleaseEpoch,
      sessions: table,
      log: logTable(database),
      outbox: outboxTable(database),
      journal: journalTable(database),
      turns: turnTable(database),
      undos: undoTable(database),
      reader,
      transaction: (work) => database.transaction(work),
      minReaderVersion: () => readMeta(database, "min_reader_version"),
      findDamage: () => findDamage(path),
      consolidate() {
        if (!database.checkpoint({ waits: true })) {
          throw new StoreError("another program is reading it, so its latest commits are only in its write-ahead log");
        }
      },
      tryConsolidate: () => database.checkpoint({ waits: false }),
      compact() {
        database.exec("VACUUM");
        database.checkpoint({ waits: false });
      },
      close() {
        void reader.close();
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
