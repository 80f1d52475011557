/** The copies of releases in a home. Each is named by its hash, and never changed. */
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { promisify } from "node:util";
import { Failure } from "./failure.js";
import { type Home, sync } from "./home.js";
import { findByCommandLine } from "./processes.js";
import type { State } from "./state.js";

const ID_CHARS = 12;
/** How many of the latest releases stay, beside those that are needed. */
const SPARE_RELEASES = 3;
/** A bare word is more likely a mistyped path than a package that someone wants to run. */
const PACKAGE_SPEC = /^(npm:|git\+|https?:|@[^/]+\/|[\w.-]+@)/;

/** Where a release comes from. */
export type Source = { directory: string } | { spec: string };

export function sourceOf(given: string): Source {
  const stats = fs.statSync(given, { throwIfNoEntry: false });
  if (stats?.isDirectory()) {
    requireProgram(given);
    return { directory: fs.realpathSync(given) };
  }
  if (stats && /\.(tgz|tar\.gz)$/.test(given)) return { spec: resolve(given) };
  if (!stats && PACKAGE_SPEC.test(given)) return { spec: given.replace(/^npm:/, "") };
  throw new Failure(
    "not_a_release",
    `${given} is no directory, tarball or package spec. Give a release's directory, or a spec such as @holdfast/cli@latest.`,
  );
}

export function programOf(release: string): string {
  return join(release, "bin", "holdfast");
}

function requireProgram(directory: string): void {
  try {
    fs.accessSync(programOf(directory), fs.constants.X_OK);
    if (fs.statSync(programOf(directory)).isFile()) return;
  } catch {
    // The error below covers this case too.
  }
  throw new Failure(
    "not_a_release",
    `${directory} has no executable bin/holdfast. In a checkout, make a release with: npm run release:dir`,
  );
}

/** Every path under `root`, in a fixed order. It follows no link. */
function walk(root: string, under = ""): [string, fs.Stats][] {
  return fs
    .readdirSync(join(root, under))
    .sort()
    .flatMap((name): [string, fs.Stats][] => {
      const path = join(under, name);
      const stats = fs.lstatSync(join(root, path));
      return [[path, stats], ...(stats.isDirectory() ? walk(root, path) : [])];
    });
}

/** Hashes names, contents, links' targets and whether each file can be run. */
function hashOf(root: string): string {
  const hash = createHash("sha256");
  for (const [path, stats] of walk(root)) {
    const kind = stats.isSymbolicLink()
      ? "link"
      : !stats.isFile()
        ? "directory"
        : stats.mode & 0o100
          ? "program"
          : "file";
    const content = stats.isFile()
      ? fs.readFileSync(join(root, path))
      : kind === "link"
        ? fs.readlinkSync(join(root, path), "buffer")
        : "";
    hash.update(JSON.stringify([path, kind, content.length])).update(content);
  }
  return hash.digest("hex");
}

function hashIfReadable(root: string): string | null {
  try {
    return hashOf(root);
  } catch {
    return null;
  }
}

export function hasHash(root: string, sha256: string | undefined): boolean {
  return hashIfReadable(root) === sha256;
}

export function matchesItsId(home: Home, id: string): boolean {
  return hashIfReadable(home.release(id))?.slice(0, ID_CHARS) === id;
}

/** Copies or installs a release into the home, and gives its id and hash. */
export async function addRelease(
  home: Home,
  source: Source,
  changeId: string,
): Promise<{ id: string; sha256: string }> {
  const incoming = home.release(`.incoming-${changeId}`);
  if ("spec" in source) await installPackage(source.spec, incoming);
  else fs.cpSync(source.directory, incoming, { recursive: true, verbatimSymlinks: true });
  for (const [path, stats] of [[".", fs.statSync(incoming)] as const, ...walk(incoming)]) {
    const full = join(incoming, path);
    // The copy of a read-only directory could not be pruned.
    if (stats.isDirectory()) fs.chmodSync(full, stats.mode | 0o700);
    if (!stats.isSymbolicLink()) sync(full);
    else if (pointsOutside(incoming, full)) {
      throw new Failure(
        "not_a_release",
        `${path} is a link out of the release, which could change unseen. Put a copy in its place.`,
      );
    }
  }
  requireProgram(incoming);
  const sha256 = hashOf(incoming);
  const id = sha256.slice(0, ID_CHARS);
  if (!hasHash(home.release(id), sha256)) {
    fs.rmSync(home.release(id), { recursive: true, force: true });
    fs.renameSync(incoming, home.release(id));
    sync(home.release("."));
  }
  return { id, sha256 };
}

function pointsOutside(root: string, link: string): boolean {
  const target = fs.readlinkSync(link);
  return isAbsolute(target) || relative(root, resolve(dirname(link), target)).split("/")[0] === "..";
}

async function installPackage(spec: string, directory: string): Promise<void> {
  fs.mkdirSync(join(directory, "bin"), { recursive: true });
  fs.writeFileSync(join(directory, "package.json"), "{}");
  // Published packages need no scripts. A repository is built by its own.
  const scripts = spec.startsWith("git+") ? [] : ["--ignore-scripts"];
  const args = ["install", "--prefix", ".", "--no-audit", "--no-fund", "--no-package-lock", ...scripts, "--", spec];
  await promisify(execFile)("npm", args, { cwd: directory, maxBuffer: 2 ** 28 });
  fs.symlinkSync("../node_modules/.bin/holdfast", programOf(directory));
  if (!fs.existsSync(programOf(directory)))
    throw new Failure("not_a_release", `${spec} has no holdfast command. Give a spec such as @holdfast/cli@latest.`);
}

/** The releases that stay: those that the state names, the latest few, and any that a live process runs from. */
export function keptReleases(home: Home, state: State): State["releases"] {
  const newestFirst = Object.entries(state.releases).sort(([, a], [, b]) => b.addedAt - a.addedAt);
  const needed = [state.current, state.lastKnownGood, state.previous, state.started?.release];
  return Object.fromEntries(
    newestFirst.filter(([id], index) => index < SPARE_RELEASES || needed.includes(id) || isInUse(home, id)),
  );
}

/** Deletes the copies that the state does not list. Call this only while no deploy is copying one. */
export function removeUnlisted(home: Home, state: State): void {
  for (const name of fs.readdirSync(home.release("."))) {
    // A state that knows no good release may replace a lost one, and then any copy may be the last good one.
    const isSpare = state.lastKnownGood !== null && /^[0-9a-f]{12}$/.test(name) && !state.releases[name];
    if ((isSpare || name.startsWith(".incoming-")) && !isInUse(home, name))
      fs.rmSync(home.release(name), { recursive: true, force: true });
  }
}

/** A holder's command line has the real path of its program. */
function isInUse(home: Home, id: string): boolean {
  return findByCommandLine(`${join(fs.realpathSync(home.release(".")), id)}/`).length > 0;
}
