import type { WorkTree } from "../work-tree.js";
import type {
  Comparison,
  ReadOptions,
  Snapshot,
  SnapshotEntry,
  SnapshotPair,
  SnapshotStoreOptions,
  TakeOptions,
} from "./types.js";

const unbuilt = (..._: unknown[]): Promise<never> => Promise.reject(new Error("snapshots are not built yet"));

/** Snapshots of work trees, kept in one directory. Only one store may write there at a time. */
export class SnapshotStore {
  readonly #settings: unknown;

  constructor(directory: string, options: SnapshotStoreOptions = {}) {
    this.#settings = [directory, options];
  }

  /** Records the files of a work tree. */
  take(tree: WorkTree, options: TakeOptions): Promise<Snapshot> {
    return unbuilt(this.#settings, tree, options);
  }

  /** What the pairs changed, oldest first: each file from before its first change to after its last. */
  compare(pairs: readonly SnapshotPair[], options: ReadOptions = {}): Promise<Comparison> {
    return unbuilt(pairs, options);
  }

  /** The same changes as a patch for `git apply`. Past `maxBytes` it fails with `git_output_too_large`. */
  patch(pairs: readonly SnapshotPair[], options: ReadOptions & { maxBytes?: number } = {}): Promise<Buffer> {
    return unbuilt(pairs, options);
  }

  /** What a snapshot has at each path, in order: undefined where nothing was. */
  entries(id: string, paths: readonly Buffer[]): Promise<(SnapshotEntry | undefined)[]> {
    return unbuilt(id, paths);
  }

  /** The bytes of one of a snapshot's entries. */
  readBlob(id: string, blob: string): Promise<Buffer> {
    return unbuilt(id, blob);
  }

  /** Erases what only these owners kept. It can be repeated after a crash. */
  forget(owners: readonly string[]): Promise<void> {
    return unbuilt(owners);
  }

  /** Copies every snapshot to a new store's directory, which is not made if there are none. */
  copyTo(directory: string): Promise<void> {
    return unbuilt(directory);
  }

  /** Ends the work in progress, and waits for its processes. */
  close(): Promise<void> {
    return Promise.resolve();
  }
}
