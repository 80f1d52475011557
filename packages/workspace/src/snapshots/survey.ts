import { type BigIntStats, constants } from "node:fs";
import { access, readdir } from "node:fs/promises";
import type { IgnoreRules } from "./ignore-rules.js";
import type { Manifest } from "./manifest.js";
import { absolute, forEachBatched, parentsOf, type RawPath, stampOf, statOf, withoutSlash } from "./paths.js";

/** What was found at the paths that the index does not vouch for. */
export interface Survey extends Pick<Manifest, "ignored" | "skipped" | "directories"> {
  /** The files and links to store. */
  files: Map<RawPath, BigIntStats>;
}

export interface SurveyOptions {
  root: string;
  rules: IgnoreRules;
  /** Holdfast's home, if it lies in the tree. */
  home: RawPath | undefined;
  maxFileBytes: number;
  signal: AbortSignal;
}

/** Git stores no path through `.git`, in any case of letters. */
const GIT_DIRECTORY = /(^|\/)\.git\/?$/i;

/** Makes an `lstat` that finds nothing beyond a link, where a path is no part of the tree. */
export function statWithin(root: string): (path: RawPath) => Promise<BigIntStats | undefined> {
  const parents = new Map<RawPath, Promise<BigIntStats | undefined>>();
  const statParent = (path: RawPath): Promise<BigIntStats | undefined> => {
    const stats = parents.get(path) ?? statPath(path);
    parents.set(path, stats);
    return stats;
  };
  const statPath = async (path: RawPath): Promise<BigIntStats | undefined> => {
    const parent = parentsOf(path).at(-1);
    if (parent !== undefined && !(await statParent(parent))?.isDirectory()) return undefined;
    return await statOf(absolute(root, path));
  };
  return statPath;
}

/**
 * Looks at stored paths that have `changed`, and walks the `others` one level at a time, so that git is asked about
 * each level at once. A nested repository is walked like any directory.
 */
export async function survey(changed: RawPath[], others: RawPath[], options: SurveyOptions): Promise<Survey> {
  const { root, rules, home, maxFileBytes, signal } = options;
  const found: Survey = { files: new Map(), ignored: new Set(), skipped: new Map(), directories: new Set() };
  const statPath = statWithin(root);
  const next = new Set(others);

  const visitDirectory = async (path: RawPath): Promise<void> => {
    const entries = await readdir(absolute(root, path), { withFileTypes: true, encoding: "buffer" }).catch(
      () => undefined,
    );
    if (!entries) return void found.skipped.set(path, { reason: "unreadable", stamp: "" });
    found.directories.add(path);
    for (const entry of entries) next.add(`${path}${entry.name.toString("latin1")}${entry.isDirectory() ? "/" : ""}`);
  };
  const visit = async (path: RawPath): Promise<void> => {
    signal.throwIfAborted();
    const stats = await statPath(path);
    const name = withoutSlash(path);
    if (!stats) {
      // An entry of a directory that can be listed but not entered exists all the same.
      if (found.directories.has(parentsOf(path).at(-1) ?? "")) found.ignored.add(path);
    } else if (stats.isDirectory()) {
      if (name === path) next.add(`${path}/`);
      else await visitDirectory(path);
    } else if (stats.isSymbolicLink()) found.files.set(name, stats);
    else if (!stats.isFile()) found.ignored.add(name);
    else if (stats.size > maxFileBytes) found.skipped.set(name, { reason: "too_large", stamp: stampOf(stats) });
    else if (await isReadable(absolute(root, name))) found.files.set(name, stats);
    else found.skipped.set(name, { reason: "unreadable", stamp: stampOf(stats) });
  };

  await forEachBatched(changed, visit);
  await rules.notice([...changed, ...next]);
  while (next.size > 0) {
    const level = [...next].filter((path) => !GIT_DIRECTORY.test(path));
    next.clear();
    const ignored = await rules.ignoredAmong(level);
    await forEachBatched(level, async (path) => {
      if (ignored.has(path) || (home !== undefined && path.startsWith(home))) found.ignored.add(path);
      else await visit(path);
    });
    if (next.size > 0) await rules.notice([...next]);
  }
  return found;
}

function isReadable(path: Buffer): Promise<boolean> {
  return access(path, constants.R_OK).then(
    () => true,
    () => false,
  );
}
