/** Where config files are. Nothing here reads one. */
import { existsSync, lstatSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { ConfigError } from "./error.js";
import type { ConfigContext, Environment } from "./types.js";
import { originDirectory } from "./worktree-origin.js";

export const PROJECT_FILES: readonly string[] = [".holdfast.jsonc", ".holdfast.json"];
const USER_FILES = ["config.jsonc", "config.json"] as const;

export function userHome(env: Environment): string {
  return env.HOME || homedir();
}

export function defaultUserConfig(env: Environment): string {
  return join(userConfigDirectory(env), USER_FILES[0]);
}

function userConfigDirectory(env: Environment): string {
  const { XDG_CONFIG_HOME: base = "" } = env;
  return join(isAbsolute(base) ? base : join(userHome(env), ".config"), "holdfast");
}

export function findUserConfig(env: Environment): string | undefined {
  const { HOLDFAST_CONFIG: path } = env;
  return path ? resolve(path) : findIn(userConfigDirectory(env), USER_FILES);
}

/** The one that applies in a real directory. */
export function findProjectConfig(directory: string, { home, env }: ConfigContext): string | undefined {
  return findNearest(originDirectory(home, directory), env);
}

/** The nearest one in `directory` or above it, up to the root of its repository or the user's home directory. */
function findNearest(directory: string, env: Environment): string | undefined {
  const isTop = directory === dirname(directory) || directory === userHome(env) || existsSync(join(directory, ".git"));
  return findIn(directory, PROJECT_FILES) ?? (isTop ? undefined : findNearest(dirname(directory), env));
}

function findIn(directory: string, names: readonly string[]): string | undefined {
  const [path, other] = names.map((name) => join(directory, name)).filter(hasEntry);
  if (other) throw new ConfigError("invalid_config", `Both ${path} and ${other} exist.`, { next: "Keep one of them." });
  return path;
}

/** A dangling link counts, so that it is reported. */
function hasEntry(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}
