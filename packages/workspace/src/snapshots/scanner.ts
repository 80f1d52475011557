import { randomUUID } from "node:crypto";
import type { BigIntStats } from "node:fs";
import { link, mkdir, readdir, readFile, rm, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { GitError } from "../git.js";
import { unlessMissing } from "../missing.js";
import { replaceFile } from "../synced-files.js";
import type { WorkTree } from "../work-tree.js";
import { IgnoreRules } from "./ignore-rules.js";
import { encodeManifest, usualMode } from "./manifest.js";
import {
  absolute,
  COARSE_TICK_MS,
  forEachBatched,
  joinNul,
  parentsOf,
  type RawPath,
  safeStampOf,
  splitNul,
  stampOf,
  statOf,
  toBytes,
  toRaw,
} from "./paths.js";
import { type Git, keyOf, lineOf, type Repository } from "./repository.js";
import { type Survey, type SurveyOptions, statWithin, survey } from "./survey.js";
import { UserRepository } from "./user-repository.js";

/** What is known of a work tree as of its last snapshot. It is only a cache: without it, every file is read again. */
export interface TreeCache {
  /** The ids of the tree and of the manifest, joined by a hyphen. */
  snapshot: string;
  /** Each update makes an index of a new name, so a killed git's lock is in nobody's way. */
  index: string;
  umask: number;
  modes: [RawPath, number][];
  /** Stamps of the files that could change within the second that git recorded for them. */
  recent: [RawPath, string][];
}

export type ScannerOptions = Pick<SurveyOptions, "home" | "maxFileBytes" | "signal">;

const ATTEMPTS = 3;
/** From this many files on, objects are written in packs. */
const PACK_FROM = 100;
/** Git's cost of writing one pack grows with the square of its files. */
const FILES_PER_PACK = 10_000;
const UMASKS: readonly number[] = [0o022, 0o002, 0o027, 0o077, 0];

export async function readTreeCache(directory: string): Promise<TreeCache | undefined> {
  const text = await unlessMissing(readFile(join(directory, "cache.json"), "utf8"));
  const cache: TreeCache | undefined = text === undefined ? undefined : JSON.parse(text);
  return cache && (await statOf(join(directory, cache.index))) ? cache : undefined;
}

const bitsOf = (stats: BigIntStats): number => Number(stats.mode) & 0o7777;
const isUsual = (bits: number, umask: number): boolean => bits === usualMode(umask, (bits & 0o100) !== 0);

function commonestUmask(files: Survey["files"]): number {
  const modes = [...files.values()].map(bitsOf);
  const counts = UMASKS.map((umask) => modes.filter((bits) => isUsual(bits, umask)).length);
  return UMASKS[counts.indexOf(Math.max(...counts))] ?? 0o022;
}

/** Records one work tree, a scan at a time. If nothing changed, that takes two processes, which run side by side. */
export class Scanner {
  readonly user: UserRepository;
  readonly #root: string;
  readonly #repository: Repository;
  readonly #directory: string;
  readonly #options: ScannerOptions;
  readonly #rules: IgnoreRules;
  #cache: TreeCache | undefined;
  #index = "";
  #manifest = "";
  #excludes: string | undefined;
  #ignoresCase = false;
  #rulesState = "";
  /** Stored files that became ignored. They stay for one snapshot, so the turn that hid them can still be undone. */
  #leaving: RawPath[] = [];

  constructor(tree: WorkTree, repository: Repository, options: ScannerOptions) {
    this.#root = tree.root;
    this.#repository = repository;
    this.#directory = join(repository.directory, "trees", keyOf(tree.root));
    this.#options = options;
    this.user = new UserRepository(tree, options.signal);
    this.#rules = new IgnoreRules(tree.root, this.#git, this.user);
  }

  /** Stores the tree, and returns the ids of git's tree and of the manifest. */
  async scan(): Promise<string> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#scanOnce();
      } catch (error) {
        // Git fails on a file that vanishes or shrinks as it reads.
        const mayPass = error instanceof GitError && error.code === "git_failed";
        if (!mayPass || attempt === ATTEMPTS) throw error;
      }
    }
  }

  readonly #git: Git = (args, options = {}) => {
    const config = [`core.excludesFile=${join(this.#directory, "excludes")}`, `core.ignoreCase=${this.#ignoresCase}`];
    return this.#repository.git([...config.flatMap((setting) => ["-c", setting]), ...args], {
      ...options,
      cwd: this.#root,
      env: { GIT_WORK_TREE: this.#root, GIT_INDEX_FILE: join(this.#directory, this.#index), GIT_FLUSH: "0" },
    });
  };

  async #scanOnce(): Promise<string> {
    const startedAt = Date.now();
    if (!this.#cache) {
      await this.#repository.create();
      await mkdir(this.#directory, { recursive: true, mode: 0o700 });
      this.#cache = await readTreeCache(this.#directory);
    }
    const cache = this.#cache;
    this.#index = cache?.index ?? "no-index";
    await this.#readSettings();
    const [dirty, others] = await Promise.all([this.#listDirty(), this.#listOthers(), this.#rules.begin()]);
    const recent = await this.#checkRecent(dirty, startedAt);
    const stale = [...new Set([...dirty, ...this.#leaving])];
    for (const path of this.#leaving) dirty.delete(path);
    const options = { ...this.#options, root: this.#root, rules: this.#rules };
    const found = await survey([...dirty], [...others, ...(await this.#stillThere(this.#leaving))], options);

    const umask = cache?.umask ?? commonestUmask(found.files);
    const modes = await this.#updateModes(stale, found, umask);
    let [tree, manifestId] = cache?.snapshot.split("-") ?? [];
    if (!cache || stale.length > 0 || found.files.size > 0) {
      tree = await this.#store(stale, [...found.files.keys()]);
      for (const path of stale) recent.delete(path);
      await this.#noteRecent(found.files, recent, startedAt);
    }
    const manifest = encodeManifest({ ...found, umask, modes });
    if (manifest !== this.#manifest) {
      manifestId = lineOf(await this.#repository.git(["hash-object", "-w", "--stdin"], { input: manifest }));
    }
    const leaving = this.#rules.state === this.#rulesState ? [] : await this.#listIgnored();
    const next = {
      snapshot: `${tree}-${manifestId}`,
      index: this.#index,
      umask,
      modes: [...modes],
      recent: [...recent],
    };
    if (next.index !== cache?.index || next.snapshot !== cache.snapshot) await this.#save(next);
    this.#cache = next;
    this.#manifest = manifest;
    this.#leaving = leaving;
    this.#rulesState = this.#rules.state;
    return next.snapshot;
  }

  async #readSettings(): Promise<void> {
    const { excludes, ignoresCase } = await this.user.settings();
    if (excludes === this.#excludes && ignoresCase === this.#ignoresCase) return;
    await writeFile(join(this.#directory, "excludes"), toBytes(excludes));
    this.#excludes = excludes;
    this.#ignoresCase = ignoresCase;
    this.#rules.invalidate();
  }

  /** Unlike `git status`, this lists every file whose `ctime` moved, and so sees each change of mode. */
  async #listDirty(): Promise<Set<RawPath>> {
    return new Set(splitNul((await this.#git(["diff-files", "--name-only", "-z"])).stdout));
  }

  /** Lists what is not stored, ignored or not, without entering a directory that holds nothing stored. */
  async #listOthers(): Promise<RawPath[]> {
    const { stdout, stderr } = await this.#git(["ls-files", "-z", "--others", "--directory"]);
    const unreadable = [...stderr.matchAll(/could not open directory '(.*\/)'/g)].map((match) => toRaw(match[1] ?? ""));
    return [...splitNul(stdout), ...unreadable];
  }

  async #listIgnored(): Promise<RawPath[]> {
    const { stdout } = await this.#git(["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]);
    return splitNul(stdout).filter((path) => !this.#rules.isTracked(path));
  }

  async #stillThere(paths: RawPath[]): Promise<RawPath[]> {
    const statPath = statWithin(this.#root);
    const there: RawPath[] = [];
    await forEachBatched(paths, async (path) => {
      const stats = await statPath(path);
      if (stats) there.push(stats.isDirectory() ? `${path}/` : path);
    });
    return there;
  }

  /** Git compares times in whole seconds. This adds the changes that it misses, and returns the files still at risk. */
  async #checkRecent(dirty: Set<RawPath>, startedAt: number): Promise<Map<RawPath, string>> {
    const recent = new Map<RawPath, string>();
    await forEachBatched(this.#cache?.recent ?? [], async ([path, stamp]) => {
      const stats = await statOf(absolute(this.#root, path));
      if (!stats || stampOf(stats) !== stamp) dirty.add(path);
      else if (stats.ctimeMs > startedAt - COARSE_TICK_MS) recent.set(path, stamp);
    });
    return recent;
  }

  /** A file that changed while git read it gets a stamp that will not match, and so is read again. */
  async #noteRecent(files: Survey["files"], recent: Map<RawPath, string>, startedAt: number): Promise<void> {
    await forEachBatched(files, async ([path, stats]) => {
      const isYoung = stats.ctimeMs > startedAt - COARSE_TICK_MS;
      if (isYoung || stampOf(await statOf(absolute(this.#root, path))) !== stampOf(stats)) {
        recent.set(path, safeStampOf(stats, startedAt));
      }
    });
  }

  /** Also leaves in the survey only the directories that git's tree may not show. */
  async #updateModes(stale: RawPath[], found: Survey, umask: number): Promise<Map<RawPath, number>> {
    const modes = new Map(this.#cache?.modes);
    const note = (path: RawPath, stats: BigIntStats | undefined): void => {
      if (!stats || stats.isSymbolicLink() || isUsual(bitsOf(stats), umask)) modes.delete(path);
      else modes.set(path, bitsOf(stats));
    };
    for (const path of stale) modes.delete(path);
    for (const [path, stats] of found.files) note(path, stats);
    const filled = new Set([...found.files.keys()].flatMap(parentsOf));
    const statPath = statWithin(this.#root);
    await forEachBatched(new Set([...stale.flatMap(parentsOf), ...filled, ...found.directories]), async (path) => {
      const stats = await statPath(path);
      note(path, stats?.isDirectory() ? stats : undefined);
      if (stats?.isDirectory() && !filled.has(path)) found.directories.add(path);
      else found.directories.delete(path);
    });
    return modes;
  }

  /** Makes a new index, and returns its tree. */
  async #store(stale: RawPath[], files: RawPath[]): Promise<string> {
    this.#index = `index-${randomUUID()}`;
    const index = join(this.#directory, this.#index);
    // Git replaces an index and never writes into it, so a hard link is a copy.
    if (this.#cache) await link(join(this.#directory, this.#cache.index), index);
    // Git would not read a file again whose entry looks fresh.
    if (stale.length > 0)
      await this.#git(["update-index", "--force-remove", "-z", "--stdin"], { input: joinNul(stale) });
    const packing = files.length >= PACK_FROM ? ["-c", "core.bigFileThreshold=1"] : [];
    // In the index's order, each entry is appended.
    files.sort();
    for (let at = 0; at < files.length; at += FILES_PER_PACK) {
      const input = joinNul(files.slice(at, at + FILES_PER_PACK));
      await this.#git([...packing, "update-index", "--add", "--remove", "--replace", "-z", "--stdin"], { input });
    }
    const tree = lineOf(await this.#git(["write-tree"]));
    if (packing.length > 0) {
      await this.#repository.git(["pack-objects", "--revs", "--unpacked", "-q", "objects/pack/pack"], {
        input: `${tree}\n`,
      });
      await this.#repository.git(["prune-packed", "-q"]);
    }
    // Git reads every file that is as young as its index, on each scan. The recent stamps cover those for less.
    const later = new Date(Date.now() + COARSE_TICK_MS);
    await utimes(index, later, later);
    return tree;
  }

  async #save(cache: TreeCache): Promise<void> {
    await replaceFile(join(this.#directory, "cache.json"), JSON.stringify(cache));
    for (const name of await readdir(this.#directory)) {
      if (name.startsWith("index-") && name !== cache.index) await rm(join(this.#directory, name), { force: true });
    }
  }
}
