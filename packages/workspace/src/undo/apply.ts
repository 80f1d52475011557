import { chmod, lstat, mkdir, open, rename, rmdir, symlink, unlink } from "node:fs/promises";
import { posix } from "node:path";
import { unlessMissing } from "../missing.js";
import { absolute, directoriesAbove, type RawPath } from "../snapshots/paths.js";
import type { SnapshotStore } from "../snapshots/store.js";
import type { StoredEntry } from "../snapshots/types.js";
import { firstGap, inspect, isSame, walk } from "./disk.js";
import type { Replacement, UndoPlan, Unfinished } from "./types.js";

async function write(location: Buffer, { kind, mode }: StoredEntry, bytes: Buffer): Promise<void> {
  if (kind === "link") return symlink(bytes, location);
  const file = await open(location, "wx", 0o600);
  try {
    await file.writeFile(bytes);
    await file.chmod(mode);
    await file.sync();
  } finally {
    await file.close();
  }
}

class Application {
  readonly unfinished: Unfinished = { changed: [], failed: [] };
  readonly #modes: ReadonlyMap<RawPath, number>;
  readonly #made = new Set<RawPath>();

  constructor(
    readonly snapshots: SnapshotStore,
    readonly root: string,
    readonly plan: UndoPlan,
    readonly signal: AbortSignal | undefined,
  ) {
    this.#modes = new Map(plan.directories);
  }

  async run(): Promise<void> {
    const { replacements } = this.plan;
    const removals = replacements.filter(({ to }) => to === null);
    for (const each of removals) await this.#attempt(each, () => this.#remove(each));
    const emptied = new Set(removals.flatMap(({ path }) => directoriesAbove(path)));
    for (const path of [...emptied].sort().reverse()) await this.#removeIfEmpty(path);
    for (const each of replacements) {
      const { to } = each;
      if (to) await this.#attempt(each, () => this.#restore(each, to));
    }
    await this.#setDirectoryModes();
    for (const path of new Set(["", ...replacements.flatMap(({ path }) => directoriesAbove(path))]))
      await this.#sync(path);
  }

  #at(path: RawPath): Buffer {
    return absolute(this.root, path);
  }

  /** `step` gives false if the path holds something that was written since the plan was made. */
  async #attempt({ path }: Replacement, step: () => Promise<boolean>): Promise<void> {
    this.signal?.throwIfAborted();
    try {
      if (!(await step())) this.unfinished.changed.push(path);
    } catch (error) {
      this.unfinished.failed.push(path);
      this.unfinished.error ??= (error as Error).message;
    }
  }

  async #remove({ path, from }: Replacement): Promise<boolean> {
    const found = await inspect(this.root, path);
    if (found !== null) {
      if (!isSame(found, from)) return false;
      await unlink(this.#at(path));
    }
    // The file may have taken the place of a directory that was empty.
    if (this.#modes.has(path)) await this.#makeParents(`${path}/.`);
    return true;
  }

  async #removeIfEmpty(path: RawPath): Promise<void> {
    // Whatever else is in it makes this fail, and stays.
    if (!this.#modes.has(path) && !(await firstGap(this.root, path))) await rmdir(this.#at(path)).catch(() => {});
  }

  async #restore({ path, from }: Replacement, to: StoredEntry): Promise<boolean> {
    if (!(await this.#makeParents(path))) return false;
    const temporary = this.#at(posix.join(posix.dirname(path), this.plan.temporaryName));
    // A try that was killed may have left it.
    await unlessMissing(unlink(temporary));
    if (isSame(await inspect(this.root, path), to)) return true;
    try {
      await write(temporary, to, await this.snapshots.readBlob(this.plan.snapshot, to.blob));
      // The last look comes after the slow steps, so that it misses as little as it can.
      if (!isSame(await inspect(this.root, path), from)) return false;
      for await (const inner of walk(this.root, path)) {
        if (!inner.isDirectory) return false;
        await rmdir(this.#at(inner.path));
      }
      await rename(temporary, this.#at(path));
      return true;
    } finally {
      await unlessMissing(unlink(temporary));
    }
  }

  async #makeParents(path: RawPath): Promise<boolean> {
    for (let gap = await firstGap(this.root, path); gap; gap = await firstGap(this.root, path)) {
      if (gap.exists) return false;
      // Its owner must be able to fill it. The exact mode follows at the end.
      await mkdir(this.#at(gap.path), (this.#modes.get(gap.path) ?? 0o777) | 0o700);
      this.#made.add(gap.path);
    }
    return true;
  }

  async #setDirectoryModes(): Promise<void> {
    const replaced = new Map(this.plan.replacedModes);
    for (const path of [...new Set([...this.#made, ...replaced.keys()])].sort().reverse()) {
      const mode = this.#modes.get(path);
      if (mode === undefined || (await firstGap(this.root, `${path}/.`))) continue;
      const found = (await lstat(this.#at(path))).mode & 0o7777;
      if (this.#made.has(path) || found === replaced.get(path)) await chmod(this.#at(path), mode);
    }
  }

  async #sync(path: RawPath): Promise<void> {
    if (await firstGap(this.root, `${path}/.`)) return;
    const directory = await open(this.#at(path), "r");
    await directory.sync().finally(() => directory.close());
  }
}

/**
 * Carries out a plan, and may run again after a kill at any step. It replaces a file only while that holds the bytes that
 * the plan saved. `signal` ends the work between two files.
 */
export async function applyUndo(
  snapshots: SnapshotStore,
  root: string,
  plan: UndoPlan,
  signal?: AbortSignal,
): Promise<Unfinished> {
  const application = new Application(snapshots, root, plan, signal);
  await application.run();
  return application.unfinished;
}
