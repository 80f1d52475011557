import { createHash } from "node:crypto";
import { mkdir, mkdtemp, readdir, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { type GitOptions, type GitResult, runGit } from "../git.js";
import { unlessMissing } from "../missing.js";
import { replaceFile, writeSynced } from "../synced-files.js";
import { Lock } from "./lock.js";
import { forEachBatched, statOf } from "./paths.js";

const CONFIG = `[core]
repositoryformatversion = 0
filemode = true
protectNTFS = false
protectHFS = false
compression = 1
fsync = objects,derived-metadata,index
fsyncMethod = batch
[pack]
window = 0
threads = 1
`;
/** This file outranks a work tree's own attributes, so git stores each file's bytes as they are. */
const ATTRIBUTES = "* -text !eol !crlf !filter -ident !working-tree-encoding !diff\n";
const GIT_TIMEOUT_MS = 15 * 60_000;
/** The ids of a snapshot's tree and of its manifest. */
const OBJECT_IDS = /^([0-9a-f]{40})-([0-9a-f]{40})$/;

export type Git = (args: readonly string[], options?: Partial<GitOptions>) => Promise<GitResult>;

export const keyOf = (name: string): string => createHash("sha256").update(name).digest("hex").slice(0, 24);
export const lineOf = (result: GitResult): string => result.stdout.toString().trim();

/**
 * The private bare repository for one of the user's. `owners/` has a list of snapshots for each owner, and `trees/` has
 * a cache for each work tree.
 */
export class Repository {
  readonly directory: string;
  /** The last step of erasing is exclusive, as it would take the objects of a snapshot in progress for garbage. */
  readonly lock: Lock = new Lock();
  readonly #creating: Lock = new Lock();
  readonly #erasing: Lock = new Lock();
  readonly #closed: AbortSignal;

  constructor(directory: string, closed: AbortSignal) {
    this.directory = directory;
    this.#closed = closed;
  }

  /** Runs git with none of the user's or the system's config, which could name programs. */
  readonly git: Git = (args, options = {}) => {
    const { directory } = this;
    const isolated = { HOME: directory, XDG_CONFIG_HOME: directory, GIT_CONFIG_NOSYSTEM: "1", GIT_ATTR_NOSYSTEM: "1" };
    return runGit(args, {
      cwd: directory,
      timeoutMs: GIT_TIMEOUT_MS,
      ...options,
      signal: options.signal ?? this.#closed,
      env: { ...isolated, GIT_DIR: directory, ...options.env },
    });
  };

  /** The environment in which git reads this repository's objects, and writes to another directory. */
  get asAlternate(): Record<string, string> {
    return { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(this.directory, "objects")) };
  }

  async exists(): Promise<boolean> {
    return (await statOf(join(this.directory, "HEAD"))) !== undefined;
  }

  create(): Promise<void> {
    return this.#creating.exclusive(async () => {
      if (await this.exists()) return;
      for (const name of ["objects/pack", "refs", "info", "owners"]) {
        await mkdir(join(this.directory, name), { recursive: true, mode: 0o700 });
      }
      await replaceFile(join(this.directory, "config"), CONFIG);
      await replaceFile(join(this.directory, "info", "attributes"), ATTRIBUTES);
      await replaceFile(join(this.directory, "HEAD"), "ref: refs/heads/none\n");
    });
  }

  /** The line starts with its break, so that one which a crash tore spoils no other. */
  keep(owner: string, snapshot: string): Promise<void> {
    return writeSynced(this.#listOf(keyOf(owner)), "a", `\n${snapshot}`);
  }

  /** Whether forgetting these owners has anything to do here. */
  async #concerns(owners: readonly string[]): Promise<boolean> {
    const files = [this.#marker, ...owners.map((owner) => this.#listOf(keyOf(owner)))];
    for (const file of files) if (await statOf(file)) return true;
    return false;
  }

  /**
   * Packs what the other owners keep while snapshots go on. Those wait only while what came meanwhile is packed, and the
   * rest is moved aside. `dropCaches` must drop each cache whose snapshot is not among those kept.
   */
  forget(owners: readonly string[], dropCaches: (kept: Set<string>) => Promise<void>): Promise<void> {
    return this.#erasing.exclusive(async () => {
      if (!(await this.#concerns(owners))) return;
      const leaving = new Set(owners.map(keyOf));
      const findKept = async (): Promise<Set<string>> =>
        new Set([...(await this.#lists())].flatMap(([key, snapshots]) => (leaving.has(key) ? [] : snapshots)));
      const early = await findKept();
      const packs = await this.lock.shared(() => this.#pack([...early], []));
      await this.lock.exclusive(async () => {
        this.#closed.throwIfAborted();
        await writeSynced(this.#marker, "w", "");
        for (const key of leaving) await rm(this.#listOf(key), { force: true });
        const kept = await findKept();
        await dropCaches(kept);
        if (kept.size === 0) {
          // Whatever a crash leaves of it is made whole again by `create`, and the marker goes last.
          for (const name of ["HEAD", "objects"])
            await rm(join(this.directory, name), { recursive: true, force: true });
          return await rm(this.directory, { recursive: true });
        }
        const late = [...kept].filter((snapshot) => !early.has(snapshot));
        await this.#moveAsideAllBut([...packs, ...(await this.#pack(late, packs))]);
      });
      await this.lock.shared(async () => {
        for (const path of [this.#garbage, this.#marker]) await rm(path, { recursive: true, force: true });
      });
    });
  }

  /** Packs the objects of these snapshots that `packs` lack, and names the new packs. */
  async #pack(snapshots: string[], packs: string[]): Promise<string[]> {
    if (snapshots.length === 0) return [];
    const options = ["--revs", "--non-empty", "-q", ...packs.map((name) => `--keep-pack=${name}.pack`)];
    const input = `${objectsOf(snapshots).join("\n")}\n`;
    const ids = lineOf(await this.git(["pack-objects", ...options, "objects/pack/pack"], { input }));
    return ids === "" ? [] : ids.split("\n").map((id) => `pack-${id}`);
  }

  async #moveAsideAllBut(packs: string[]): Promise<void> {
    await mkdir(this.#garbage, { recursive: true });
    const aside = await mkdtemp(`${this.#garbage}/`);
    const move = async (parent: string, isWanted: (name: string) => boolean): Promise<void> => {
      const names = (await readdir(join(this.directory, parent))).filter((name) => !isWanted(name));
      await forEachBatched(names, (name) => rename(join(this.directory, parent, name), join(aside, name)));
    };
    await move("objects/pack", (name) => packs.some((pack) => name.startsWith(`${pack}.`)));
    await move("objects", (name) => name === "pack");
    await move(".", (name) => name !== "scratch");
  }

  async copyTo(directory: string): Promise<void> {
    const lists = await this.#lists();
    if (lists.size === 0) return;
    const copy = new Repository(directory, this.#closed);
    await copy.create();
    const input = `${objectsOf([...lists.values()].flat()).join("\n")}\n`;
    await copy.git(["pack-objects", "--revs", "-q", "objects/pack/pack"], { input, env: this.asAlternate });
    await forEachBatched(lists, ([key, snapshots]) => writeSynced(copy.#listOf(key), "w", snapshots.join("\n")));
  }

  /** It exists while bytes wait to be erased. */
  get #marker(): string {
    return join(this.directory, "erasing");
  }

  get #garbage(): string {
    return join(this.directory, "garbage");
  }

  #listOf(ownerKey: string): string {
    return join(this.directory, "owners", ownerKey);
  }

  async #lists(): Promise<Map<string, string[]>> {
    const lists = new Map<string, string[]>();
    await forEachBatched((await unlessMissing(readdir(join(this.directory, "owners")))) ?? [], async (key) => {
      const snapshots = (await readFile(this.#listOf(key), "utf8")).split("\n").filter((line) => OBJECT_IDS.test(line));
      if (snapshots.length > 0) lists.set(key, snapshots);
    });
    return lists;
  }
}

function objectsOf(snapshots: Iterable<string>): string[] {
  return [...new Set([...snapshots].flatMap((snapshot) => snapshot.split("-")))];
}
