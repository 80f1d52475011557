/** A larger file is left out of snapshots. */
export const MAX_SNAPSHOT_FILE_BYTES: number = 10 * 1024 * 1024;

export interface Snapshot {
  /** Names the snapshot in its store, and in a copy of that store. It is durable. Equal ids mean equal files. */
  id: string;
  /** The commit that the work tree's `HEAD` named, if it had one. */
  head: string | undefined;
}

/** The ids of two snapshots of one repository. */
export interface SnapshotPair {
  before: string;
  after: string;
}

/** What changed files: a turn, by its snapshots, or an undo or a redo, by its plan's replacements. */
export type ChangeStep =
  SnapshotPair | { replacements: readonly { path: string; from: StoredEntry | null; to: StoredEntry | null }[] };

export interface SnapshotStoreOptions {
  /** A directory that holds the store, and is left out of any work tree that it lies in. By default the store's own. */
  home?: string;
  maxFileBytes?: number;
}

export interface TakeOptions {
  /** The snapshot is kept until this owner, and any other that took it, is forgotten. */
  owner: string;
  /** Ends the wait with the signal's reason. The scan goes on, so that the next snapshot is quick. */
  signal?: AbortSignal | undefined;
}

export interface ReadOptions {
  signal?: AbortSignal | undefined;
}

/** A file or a link whose bytes the store has. A link's bytes are its target. */
export interface StoredEntry {
  kind: "file" | "link";
  /** The permission bits, such as 0o640. A link's are always 0o777. */
  mode: number;
  /** Git's SHA-1 id of the bytes as a blob. */
  blob: string;
}

export type SkipReason = "too_large" | "unreadable";

/** What a snapshot knows of a path. `left_out` is a path that is ignored or skipped, or lies below one that is. */
export type SnapshotEntry = StoredEntry | { kind: "directory"; mode: number } | { kind: "left_out" };

/** Paths are relative to the work tree's root. They are bytes, because a name need not be UTF-8. */
export interface ChangedFile {
  path: Buffer;
  status: "added" | "modified" | "deleted" | "renamed";
  /** Where a renamed file was, which is the path that `before` describes. */
  oldPath?: Buffer;
  before?: StoredEntry;
  after?: StoredEntry;
  linesAdded: number;
  linesRemoved: number;
  binary: boolean;
}

/** A file that changed, but whose bytes one of the two snapshots lacks. */
export interface SkippedFile {
  path: Buffer;
  reason: SkipReason;
}

export interface Comparison {
  files: ChangedFile[];
  skipped: SkippedFile[];
}
