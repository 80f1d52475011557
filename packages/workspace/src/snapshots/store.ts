import { setMaxListeners } from "node:events";
import { mkdir, readdir, realpath, rm } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import { unlessMissing } from "../missing.js";
import type { WorkTree } from "../work-tree.js";
import { type ObjectStep, type SnapshotObjects, SnapshotReader } from "./changes.js";
import { Lock } from "./lock.js";
import { type RawPath, toRaw } from "./paths.js";
import { keyOf, Repository } from "./repository.js";
import { readTreeCache, Scanner } from "./scanner.js";
import {
  type ChangeStep,
  type Comparison,
  MAX_SNAPSHOT_FILE_BYTES,
  type ReadOptions,
  type Snapshot,
  type SnapshotEntry,
  type SnapshotStoreOptions,
  type TakeOptions,
} from "./types.js";

/** A work tree in use. */
interface OpenTree {
  repository: Repository;
  lock: Lock;
  scanner?: Scanner | undefined;
  /** The latest snapshot, and the owners that are known to keep it. */
  kept?: { snapshot: string; owners: Set<string> } | undefined;
  scans: number;
}

const REPOSITORY_KEY = /^[0-9a-f]{24}$/;
const SNAPSHOT_ID = /^([0-9a-f]{24})-([0-9a-f]{40})-([0-9a-f]{40})$/;
/** The caches of more trees than this are read from disk again. */
const MAX_OPEN_TREES = 64;

function parseId(id: string): SnapshotObjects & { key: string } {
  const [, key, tree, manifest] = SNAPSHOT_ID.exec(id) ?? [];
  if (!key || !tree || !manifest) throw new Error(`${JSON.stringify(id)} is not a snapshot's id`);
  return { key, tree, manifest };
}

/** Stops waiting when the signal fires, and lets the work go on. */
function waitFor<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/** Snapshots of work trees, kept in one directory. Only one store may write there at a time. */
export class SnapshotStore {
  readonly #directory: string;
  readonly #options: SnapshotStoreOptions;
  readonly #repositories: Map<string, Repository> = new Map();
  /** The least recently used comes first. */
  readonly #trees: Map<string, OpenTree> = new Map();
  readonly #closing: AbortController = new AbortController();

  constructor(directory: string, options: SnapshotStoreOptions = {}) {
    this.#directory = resolve(directory);
    this.#options = options;
    setMaxListeners(0, this.#closing.signal);
  }

  /** Records the files of a work tree. */
  take(tree: WorkTree, { owner, signal }: TakeOptions): Promise<Snapshot> {
    const key = keyOf(tree.commonDir);
    const open = this.#open(tree, this.#repository(key));
    const record = async (): Promise<Snapshot> => {
      signal?.throwIfAborted();
      this.#closing.signal.throwIfAborted();
      try {
        open.scanner ??= new Scanner(tree, open.repository, {
          home: await this.#homeIn(tree),
          maxFileBytes: this.#options.maxFileBytes ?? MAX_SNAPSHOT_FILE_BYTES,
          signal: this.#closing.signal,
        });
        const head = await open.scanner.user.head();
        const snapshot = await open.scanner.scan();
        if (open.kept?.snapshot !== snapshot) open.kept = { snapshot, owners: new Set() };
        if (!open.kept.owners.has(owner)) await open.repository.keep(owner, snapshot);
        open.kept.owners.add(owner);
        return { id: `${key}-${snapshot}`, head };
      } catch (error) {
        open.scanner = open.kept = undefined;
        // A failed scan can have stored bytes, which must go when their owner does.
        if (await open.repository.exists()) await open.repository.keep(owner, "");
        throw error;
      }
    };
    open.scans++;
    const work = open.repository.lock.shared(() => open.lock.exclusive(record)).finally(() => open.scans--);
    return waitFor(work, signal);
  }

  /** What the steps changed, oldest first: each file from before its first change to after its last. */
  async compare(steps: readonly ChangeStep[], options: ReadOptions = {}): Promise<Comparison> {
    return (
      (await this.#read(steps, options, (reader, objects) => reader.compare(objects))) ?? { files: [], skipped: [] }
    );
  }

  /** The same changes as a patch for `git apply`. Past `maxBytes` it fails with `git_output_too_large`. */
  async patch(steps: readonly ChangeStep[], options: ReadOptions & { maxBytes?: number } = {}): Promise<Buffer> {
    return (
      (await this.#read(steps, options, (reader, objects) => reader.patch(objects, options.maxBytes))) ??
      Buffer.alloc(0)
    );
  }

  /** What a snapshot has at each path, in order: undefined where nothing was. */
  async entries(id: string, paths: readonly Buffer[]): Promise<(SnapshotEntry | undefined)[]> {
    const snapshot = parseId(id);
    const repository = this.#repository(snapshot.key);
    const raw = paths.map((path) => path.toString("latin1"));
    return await repository.lock.shared(() => new SnapshotReader(repository, undefined).entries(snapshot, raw));
  }

  /** The bytes of one of a snapshot's entries. */
  async readBlob(id: string, blob: string): Promise<Buffer> {
    const repository = this.#repository(parseId(id).key);
    return (await repository.lock.shared(() => repository.git(["cat-file", "blob", "--end-of-options", blob]))).stdout;
  }

  /** Erases what only these owners kept. It can be repeated after a crash. */
  async forget(owners: readonly string[]): Promise<void> {
    for (const repository of await this.#allRepositories()) {
      // A scan in progress may yet record one of these owners.
      const scanning = this.#treesOf(repository).filter((open) => open.scans > 0);
      await Promise.all(scanning.map((open) => repository.lock.shared(() => open.lock.shared(async () => {}))));
      await repository.forget(owners, (kept) => this.#dropCaches(repository, kept));
    }
  }

  /** Copies every snapshot to a new store's directory, which is not made if there are none. */
  async copyTo(directory: string): Promise<void> {
    for (const repository of await this.#allRepositories()) {
      const target = resolve(directory, relative(this.#directory, repository.directory));
      await repository.lock.shared(() => repository.copyTo(target));
    }
  }

  /** Ends the work in progress, and waits for its processes. */
  async close(): Promise<void> {
    this.#closing.abort(new Error("the snapshot store is closed"));
    await Promise.all([...this.#repositories.values()].map(({ lock }) => lock.exclusive(async () => {})));
  }

  #repository(key: string): Repository {
    const repository = this.#repositories.get(key) ?? new Repository(join(this.#directory, key), this.#closing.signal);
    this.#repositories.set(key, repository);
    return repository;
  }

  async #allRepositories(): Promise<Repository[]> {
    const names = (await unlessMissing(readdir(this.#directory))) ?? [];
    for (const name of names) if (REPOSITORY_KEY.test(name)) this.#repository(name);
    return [...this.#repositories.values()];
  }

  #treesOf(repository: Repository): OpenTree[] {
    return [...this.#trees.values()].filter((open) => open.repository === repository);
  }

  #open(tree: WorkTree, repository: Repository): OpenTree {
    const name = `${tree.commonDir}\0${tree.root}`;
    const open = this.#trees.get(name) ?? { repository, lock: new Lock(), scans: 0 };
    this.#trees.delete(name);
    for (const [other, { scans }] of this.#trees) {
      if (this.#trees.size < MAX_OPEN_TREES) break;
      if (scans === 0) this.#trees.delete(other);
    }
    this.#trees.set(name, open);
    return open;
  }

  async #homeIn({ root }: WorkTree): Promise<RawPath | undefined> {
    await mkdir(this.#directory, { recursive: true, mode: 0o700 });
    const path = relative(root, await realpath(this.#options.home ?? this.#directory));
    if (path === "") throw new Error("the work tree is Holdfast's home, whose files are never recorded");
    return `${path}/`.startsWith("../") ? undefined : toRaw(`${path}/`);
  }

  /** An index would otherwise name objects that are gone. */
  async #dropCaches(repository: Repository, kept: Set<string>): Promise<void> {
    for (const open of this.#treesOf(repository)) open.scanner = open.kept = undefined;
    const trees = join(repository.directory, "trees");
    for (const name of (await unlessMissing(readdir(trees))) ?? []) {
      const cache = await readTreeCache(join(trees, name));
      if (!cache || !kept.has(cache.snapshot)) await rm(join(trees, name), { recursive: true, force: true });
    }
  }

  async #read<T>(
    steps: readonly ChangeStep[],
    options: ReadOptions,
    read: (reader: SnapshotReader, steps: ObjectStep[]) => Promise<T>,
  ): Promise<T | undefined> {
    const parsed = steps.map((step) =>
      "before" in step ? ([parseId(step.before), parseId(step.after)] as const) : step,
    );
    const [key, another] = new Set(
      parsed.flatMap((step) => ("replacements" in step ? [] : step.map(({ key }) => key))),
    );
    if (key === undefined) return undefined;
    if (another !== undefined) throw new Error("the snapshots are of different repositories");
    const repository = this.#repository(key);
    const reader = new SnapshotReader(repository, options.signal);
    return await waitFor(
      repository.lock.shared(() => read(reader, parsed)),
      options.signal,
    );
  }
}
