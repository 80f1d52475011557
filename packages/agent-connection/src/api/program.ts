/** Which program is started as the daemon. */
import { existsSync, lstatSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { DaemonProgram, DaemonTarget } from "./target.js";

const INSTALLED_CLI = "node_modules/@holdfast/cli/dist/holdfast.js";

/** The first that is named is the one. There is no falling back from a program that does not work. */
export function programOf({ bin, fallbackBin, env, home }: DaemonTarget): readonly [string, ...string[]] {
  const release = hasCurrentRelease(home) && currentReleaseOf(home);
  const program = bin || env.HOLDFAST_BIN || release || fallbackBin || installedCli() || "holdfast";
  return typeof program === "string" ? [program] : program;
}

export function currentReleaseOf(home: string): string {
  return join(home, "releases", "current", "bin", "holdfast");
}

/** A link to nothing counts: it is a release that has gone missing. */
function hasCurrentRelease(home: string): boolean {
  try {
    return lstatSync(join(home, "releases", "current")) !== undefined;
  } catch {
    return false;
  }
}

/**
 * The app's own `@holdfast/cli`. Under pnpm only the app's script may see it, and under a test runner only the SDK.
 * The working directory plays no part, as it may hold anyone's code.
 */
function installedCli(): DaemonProgram | undefined {
  // A bundler may have left this module with no URL.
  const sdk = import.meta.url?.startsWith("file:") ? fileURLToPath(import.meta.url) : undefined;
  const path = [process.argv[1], sdk]
    .flatMap((file) => (file && isAbsolute(file) ? ancestorsOf(existsSync(file) ? realpathSync(file) : file) : []))
    // Here pnpm puts some version of every package in a workspace, whoever depends on it.
    .filter((directory) => basename(directory) !== ".pnpm")
    .map((directory) => join(directory, INSTALLED_CLI))
    .find((each) => existsSync(each));
  // In Electron, the running executable is the app itself.
  return path && !process.versions.electron ? [process.execPath, path] : path;
}

/** Nearest first, and with `path` itself, as `node DIRECTORY` runs an app too. */
function ancestorsOf(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...ancestorsOf(dirname(path))];
}
