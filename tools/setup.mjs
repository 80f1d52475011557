// Installs and builds the workspace, or returns at once if nothing changed. `--install-only` skips the build.
// Temporal's packages are large, so they and what uses them are left out without `--temporal`.
// It runs before any dependency exists, so it is plain JavaScript. It leaves stdin and stdout to the command after it.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const LOCK = ".cache/setup.lock";
const LOCK_POLL_MS = 100;
// Under node_modules, so that deleting it starts afresh.
const STAMPS = "node_modules/.cache/holdfast";
const INSTALL_INPUTS = ["package.json", "pnpm-lock.yaml", "pnpm-workspace.yaml", "tools/pnpm.sh"];
const BUILD_INPUTS = [...INSTALL_INPUTS, "turbo.json", "tsconfig.base.json", "tools/rolldown.config.ts"];
const NOT_BUILD_INPUTS = ["node_modules", ".turbo", "dist", "test"];
const TEMPORAL = "packages/temporal";
const TEMPORAL_USERS = ["bench/temporal", "examples/temporal", "tests/temporal"];
const WITHOUT_TEMPORAL = "--filter=!@holdfast/temporal*";
const wantsTemporal = process.argv.includes("--temporal");
const wantsBuild = !process.argv.includes("--install-only");

process.chdir(join(dirname(fileURLToPath(import.meta.url)), ".."));

/** @param {string} directory */
function childrenOf(directory, except = /** @type {string[]} */ ([])) {
  const names = fs.existsSync(directory) ? fs.readdirSync(directory).sort() : [];
  return names.filter((name) => !except.includes(name)).map((name) => join(directory, name));
}

/**
 * A text that changes whenever a file under `paths` is added, removed or written.
 * @param {string[]} paths
 * @returns {string}
 */
function fingerprint(paths) {
  return paths
    .map((path) => {
      const stats = fs.statSync(path, { throwIfNoEntry: false });
      if (stats?.isDirectory()) return fingerprint(childrenOf(path));
      return stats ? `${path} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}\n` : "";
    })
    .join("");
}

const packages = ["packages", "apps"]
  .flatMap((parent) => childrenOf(parent))
  .filter((path) => path !== TEMPORAL && fs.existsSync(`${path}/package.json`));
const manifests = [...packages, TEMPORAL, ...TEMPORAL_USERS, "bench", "compat", "examples", "tests"].map(
  (path) => `${path}/package.json`,
);
const dists = packages.map((path) => `${path}/dist`);

const installState = () => `${process.platform} ${process.arch}\n${fingerprint([...INSTALL_INPUTS, ...manifests])}`;
const sourceState = () =>
  fingerprint([...BUILD_INPUTS, ...packages.flatMap((path) => childrenOf(path, NOT_BUILD_INPUTS))]);
const temporalSourceState = () => sourceState() + fingerprint(childrenOf(TEMPORAL, NOT_BUILD_INPUTS));

/** @param {string} name @param {string} state */
function isStamped(name, state) {
  return fs.existsSync(join(STAMPS, name)) && fs.readFileSync(join(STAMPS, name), "utf8") === state;
}

/** @param {string} name @param {string} state */
function stamp(name, state) {
  fs.mkdirSync(STAMPS, { recursive: true });
  fs.writeFileSync(join(STAMPS, name), state);
}

const needsInstall = () => !isStamped(wantsTemporal ? "install-temporal" : "install", installState());
const needsBuild = () => wantsBuild && !isStamped("build", sourceState() + fingerprint(dists));
const needsTemporalBuild = () =>
  wantsBuild &&
  wantsTemporal &&
  !isStamped("build-temporal", temporalSourceState() + fingerprint([`${TEMPORAL}/dist`]));

/**
 * Runs pnpm, and shows its output only if it fails.
 * @param {string} doing
 * @param {string[]} args
 */
function pnpm(doing, args) {
  console.error(`${doing}...`);
  const result = spawnSync("sh", ["tools/pnpm.sh", ...args], { encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY });
  if (result.status === 0) return;
  console.error(result.error?.message ?? result.stdout + result.stderr);
  console.error(`${doing} failed.`);
  process.exitCode = 1;
}

function install() {
  pnpm("Installing Holdfast's dependencies", [
    "install",
    "--frozen-lockfile",
    ...(wantsTemporal ? [] : [WITHOUT_TEMPORAL]),
  ]);
  if (process.exitCode) return;
  stamp("install", installState());
  stamp("install-temporal", wantsTemporal ? installState() : "");
}

function build() {
  const sources = sourceState();
  // Neither a build nor a restore from turbo's cache removes a file whose source is gone.
  for (const dist of dists) fs.rmSync(dist, { recursive: true, force: true });
  pnpm("Building Holdfast", ["exec", "turbo", "run", "build", WITHOUT_TEMPORAL, "--output-logs=errors-only"]);
  // An edit in mid-build may have been cached under the hash of the text before it.
  if (sourceState() !== sources) fs.rmSync(".turbo/cache", { recursive: true, force: true });
  else if (!process.exitCode) stamp("build", sources + fingerprint(dists));
}

function buildTemporal() {
  const sources = temporalSourceState();
  fs.rmSync(`${TEMPORAL}/dist`, { recursive: true, force: true });
  pnpm("Building @holdfast/temporal", ["--dir", TEMPORAL, "run", "build"]);
  if (!process.exitCode) stamp("build-temporal", sources + fingerprint([`${TEMPORAL}/dist`]));
}

/** Waits for any other set-up of this checkout. The lock is a link to its owner's pid, which is made in one step. */
async function lock() {
  fs.mkdirSync(dirname(LOCK), { recursive: true });
  for (let attempt = 0; ; attempt++) {
    try {
      fs.symlinkSync(String(process.pid), LOCK);
      process.on("exit", () => fs.rmSync(LOCK, { force: true }));
      return;
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
    }
    try {
      process.kill(Number(fs.readlinkSync(LOCK)), 0);
      if (attempt === 0) console.error(`Waiting for another set-up. If none runs, remove ${LOCK}.`);
      await sleep(LOCK_POLL_MS);
    } catch (error) {
      if (codeOf(error) !== "ENOENT") fs.rmSync(LOCK, { force: true });
    }
  }
}

/** @param {unknown} error */
function codeOf(error) {
  return /** @type {NodeJS.ErrnoException} */ (error).code;
}

if (needsInstall() || needsBuild() || needsTemporalBuild()) {
  await lock();
  if (needsInstall()) install();
  if (!process.exitCode && needsBuild()) build();
  if (!process.exitCode && needsTemporalBuild()) buildTemporal();
}
