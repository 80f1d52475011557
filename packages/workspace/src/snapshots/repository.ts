import { createHash } from "node:crypto";
import { mkdir, open, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type GitOptions, type GitResult, runGit } from "../git.js";
import { unlessMissing } from "../missing.js";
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
[repack]
writeBitmaps = false
`;
/** This file outranks a work tree's own attributes, so git stores each file's bytes as they are. */
const ATTRIBUTES = "* -text !eol !crlf !filter -ident !working-tree-encoding !diff\n";
const GIT_TIMEOUT_MS = 15 * 60_000;
/** The ids of a snapshot's tree and of its manifest. */
const OBJECT_IDS = /^([0-9a-f]{40})-([0-9a-f]{40})$/;

export type Git = (args: readonly string[], options?: Partial<GitOptions>) => Promise<GitResult>;

export const keyOf = (name: string): string => createHash("sha256").update(name).digest("hex").slice(0, 24);
export const lineOf = (result: GitResult): string => result.stdout.toString().trim();

async function writeSynced(file: string, flag: "a" | "w", text: string): Promise<void> {
  await writeFile(file, text, { flag, mode: 0o600, flush: true });
  const directory = await open(dirname(file));
  await directory.sync().finally(() => directory.close());
}

/** Replaces a file, so that a crash leaves the old text or the new. */
export async function replaceFile(file: string, text: string): Promise<void> {
  await writeSynced(`${file}.new`, "w", text);
  await rename(`${file}.new`, file);
}

/**
 * The private bare repository for one of the user's. `owners/` has a list of snapshots for each owner, and `trees/` has
 * a cache for each work tree.
 */
export class Repository {
  readonly directory: string;
  /** Erasing is exclusive, as it would take the objects of a snapshot in progress for garbage. */
  readonly lock: Lock = new Lock();
  readonly #creating: Lock = new Lock();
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
  async concerns(owners: readonly string[]): Promise<boolean> {
    const files = [this.#marker, ...owners.map((owner) => this.#listOf(keyOf(owner)))];
    for (const file of files) if (await statOf(file)) return true;
    return false;
  }

  /** `dropCaches` must drop each cache whose snapshot is not among those kept. */
  async forget(owners: readonly string[], dropCaches: (kept: Set<string>) => Promise<void>): Promise<void> {
    await writeSynced(this.#marker, "w", "");
    for (const owner of owners) await rm(this.#listOf(keyOf(owner)), { force: true });
    const kept = new Set([...(await this.#lists()).values()].flat());
    await dropCaches(kept);
    if (kept.size === 0) {
      // Whatever a crash leaves of it is made whole again by `create`, and the marker goes last.
      for (const name of ["HEAD", "objects"]) await rm(join(this.directory, name), { recursive: true, force: true });
      return await rm(this.directory, { recursive: true });
    }
    const refs = objectsOf(kept).map((id) => `${id} refs/kept/${id}\n`);
    await writeFile(join(this.directory, "packed-refs"), refs.join(""));
    await this.git(["repack", "-a", "-d", "-n", "-q"]);
    await this.git(["prune", "--expire=now"]);
    for (const name of ["packed-refs", "scratch"])
      await rm(join(this.directory, name), { recursive: true, force: true });
    await rm(this.#marker);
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
