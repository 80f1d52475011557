import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { decodeManifest, gitModeOf, isHidden, type Manifest, storedEntry, usualMode } from "./manifest.js";
import { joinNul, type RawPath, splitNul, toBytes } from "./paths.js";
import { type Git, lineOf, type Repository } from "./repository.js";
import type {
  ChangedFile,
  ChangeStep,
  Comparison,
  SkipReason,
  SnapshotEntry,
  SnapshotPair,
  StoredEntry,
} from "./types.js";

/** The objects that make a snapshot. */
export interface SnapshotObjects {
  tree: string;
  manifest: string;
}

type ObjectPair = readonly [before: SnapshotObjects, after: SnapshotObjects];
export type ObjectStep = ObjectPair | Exclude<ChangeStep, SnapshotPair>;

interface Change {
  before: StoredEntry | undefined;
  after: StoredEntry | undefined;
}

interface Changes {
  files: Map<RawPath, Change>;
  skipped: Map<RawPath, SkipReason>;
  /** Two trees that differ in just these files, if the snapshots' own do. */
  trees?: string[];
}

const isReal = ({ before, after }: Change): boolean =>
  before?.blob !== after?.blob || before?.mode !== after?.mode || before?.kind !== after?.kind;

/** Reads snapshots, and what changed between them. */
export class SnapshotReader {
  readonly #repository: Repository;
  readonly #git: Git;

  constructor(repository: Repository, signal: AbortSignal | undefined) {
    this.#repository = repository;
    this.#git = (args, options) => repository.git(args, { ...options, signal });
  }

  async entries(snapshot: SnapshotObjects, paths: readonly RawPath[]): Promise<(SnapshotEntry | undefined)[]> {
    const manifest = await this.#manifest(snapshot);
    const stored = await this.#stored(snapshot, manifest, new Set(paths));
    return paths.map((path): SnapshotEntry | undefined => {
      const directory = `${path}/`;
      const entry = stored.get(path);
      if (entry) return entry;
      if (stored.has(path) || manifest.directories.has(directory)) {
        return { kind: "directory", mode: manifest.modes.get(directory) ?? usualMode(manifest.umask, true) };
      }
      const isLeftOut = [path, directory].some((each) => manifest.skipped.has(each) || isHidden(manifest, each));
      return isLeftOut ? { kind: "left_out" } : undefined;
    });
  }

  async compare(steps: readonly ObjectStep[]): Promise<Comparison> {
    const changes = await this.#fold(steps);
    const records = splitNul(await this.#diff(changes, ["--numstat", "-z"])).values();
    const files = new Map<RawPath, ChangedFile>();
    for (const [path, { before, after }] of changes.files) {
      const status = before && after ? "modified" : before ? "deleted" : "added";
      const sides = { ...(before && { before }), ...(after && { after }) };
      files.set(path, { path: toBytes(path), status, ...sides, linesAdded: 0, linesRemoved: 0, binary: false });
    }
    for (const record of records) {
      const [, added, removed, name] = /^(\S+)\t(\S+)\t(.*)$/s.exec(record) ?? [];
      // A rename has no name of its own, and its two paths follow.
      const oldPath = name ? undefined : records.next().value;
      const file = files.get(name || (records.next().value ?? ""));
      if (!file) continue;
      if (added === "-") file.binary = true;
      else Object.assign(file, { linesAdded: Number(added), linesRemoved: Number(removed) });
      if (oldPath === undefined) continue;
      Object.assign(file, { status: "renamed", oldPath: toBytes(oldPath), before: files.get(oldPath)?.before });
      files.delete(oldPath);
    }
    const inOrder = (a: { path: Buffer }, b: { path: Buffer }): number => a.path.compare(b.path);
    const skipped = [...changes.skipped].map(([path, reason]) => ({ path: toBytes(path), reason }));
    return { files: [...files.values()].sort(inOrder), skipped: skipped.sort(inOrder) };
  }

  async patch(steps: readonly ObjectStep[], maxBytes: number | undefined): Promise<Buffer> {
    return await this.#diff(await this.#fold(steps), ["--patch", "--binary", "--full-index"], maxBytes);
  }

  async #fold(steps: readonly ObjectStep[]): Promise<Changes> {
    const all: Changes = { files: new Map(), skipped: new Map() };
    for (const step of steps) {
      if ("replacements" in step) {
        for (const { path, from, to } of step.replacements) {
          const change = {
            before: all.files.has(path) ? all.files.get(path)?.before : (from ?? undefined),
            after: to ?? undefined,
          };
          // A file that is back where it began starts anew with the next turn that changes it.
          if (isReal(change)) all.files.set(path, change);
          else all.files.delete(path);
        }
        continue;
      }
      const changes = await this.#changesOf(step);
      if (steps.length === 1) return changes;
      for (const [path, reason] of changes.skipped) all.skipped.set(path, reason);
      for (const [path, change] of changes.files) {
        all.files.set(path, { before: (all.files.get(path) ?? change).before, after: change.after });
      }
    }
    for (const [path, change] of all.files) if (!isReal(change)) all.files.delete(path);
    return all;
  }

  async #changesOf([from, to]: ObjectPair): Promise<Changes> {
    const changes: Changes = { files: new Map(), skipped: new Map(), trees: [from.tree, to.tree] };
    if (from.tree === to.tree && from.manifest === to.manifest) return changes;
    const [before, after, raw] = await Promise.all([
      this.#manifest(from),
      this.#manifest(to),
      from.tree === to.tree ? undefined : this.#git(["diff-tree", "-r", "-z", "--no-renames", from.tree, to.tree]),
    ]);
    const records = (raw ? splitNul(raw.stdout) : []).values();
    for (const record of records) {
      const [oldMode = "", newMode = "", oldBlob = "", newBlob = ""] = record.slice(1).split(" ");
      const path = records.next().value ?? "";
      const change = {
        before: storedEntry(before, path, oldMode, oldBlob),
        after: storedEntry(after, path, newMode, newBlob),
      };
      // A file that a snapshot left out was not missing.
      const lacking = change.before ? (change.after ? undefined : after) : before;
      if (lacking && (lacking.skipped.has(path) || isHidden(lacking, path))) delete changes.trees;
      else changes.files.set(path, change);
    }

    const chmodded = new Set(
      [...before.modes.keys(), ...after.modes.keys()].filter(
        (path) => !path.endsWith("/") && !changes.files.has(path) && before.modes.get(path) !== after.modes.get(path),
      ),
    );
    if (chmodded.size > 0) {
      const [old, now] = await Promise.all([this.#stored(from, before, chmodded), this.#stored(to, after, chmodded)]);
      for (const path of chmodded) {
        const change = { before: old.get(path), after: now.get(path) };
        if (change.before && change.after && isReal(change)) changes.files.set(path, change);
      }
    }

    for (const [path, { reason }] of [...before.skipped, ...after.skipped]) {
      const isSame = before.skipped.get(path)?.stamp === after.skipped.get(path)?.stamp;
      if (!isSame && !isHidden(before, path) && !isHidden(after, path)) changes.skipped.set(path, reason);
    }
    return changes;
  }

  /** Has git compare just the changed files. The trees that this needs are not kept. */
  async #diff({ files, trees }: Changes, format: string[], maxOutputBytes?: number): Promise<Buffer> {
    if (files.size === 0) return Buffer.alloc(0);
    const command = ["diff-tree", "-r", "--find-renames", ...format];
    if (trees) return (await this.#git([...command, ...trees], { maxOutputBytes })).stdout;
    const parent = join(this.#repository.directory, "scratch");
    await mkdir(parent, { recursive: true });
    const scratch = await mkdtemp(`${parent}/`);
    try {
      const objects = { ...this.#repository.asAlternate, GIT_OBJECT_DIRECTORY: scratch };
      const built: string[] = [];
      for (const side of ["before", "after"] as const) {
        const env = { ...objects, GIT_INDEX_FILE: join(scratch, side) };
        const lines = [...files].flatMap(([path, { [side]: entry }]) =>
          entry ? `${gitModeOf(entry)} ${entry.blob}\t${path}` : [],
        );
        await this.#git(["-c", "core.fsync=none", "update-index", "-z", "--index-info"], {
          env,
          input: joinNul(lines),
        });
        built.push(lineOf(await this.#git(["-c", "core.fsync=none", "write-tree"], { env })));
      }
      return (await this.#git([...command, ...built], { env: objects, maxOutputBytes })).stdout;
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }

  async #manifest({ manifest }: SnapshotObjects): Promise<Manifest> {
    return decodeManifest(lineOf(await this.#git(["cat-file", "blob", manifest])));
  }

  /** The wanted paths that git's tree has. A directory maps to undefined. */
  async #stored(
    { tree }: SnapshotObjects,
    manifest: Manifest,
    wanted: Set<RawPath>,
  ): Promise<Map<RawPath, StoredEntry | undefined>> {
    const stored = new Map<RawPath, StoredEntry | undefined>();
    for (const record of splitNul((await this.#git(["ls-tree", "-r", "-t", "-z", tree])).stdout)) {
      const tab = record.indexOf("\t");
      const path = record.slice(tab + 1);
      if (wanted.has(path))
        stored.set(path, storedEntry(manifest, path, record.slice(0, 6), record.slice(tab - 40, tab)));
    }
    return stored;
  }
}
