/** Where config files are. Nothing here reads one. */
import { existsSync, lstatSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { CliError } from "../failure.js";

export const PROJECT_FILES: readonly string[] = [".holdfast.jsonc", ".holdfast.json"];
const USER_FILES: readonly string[] = ["config.jsonc", "config.json"];

export function userConfigDirectory(): string {
  const { XDG_CONFIG_HOME: base = "" } = process.env;
  return join(isAbsolute(base) ? base : join(homedir(), ".config"), "holdfast");
}

export function findUserConfig(): string | undefined {
  const { HOLDFAST_CONFIG: path } = process.env;
  return path ? resolve(path) : findIn(userConfigDirectory(), USER_FILES);
}

/** The nearest one in `directory` or above it, up to the root of its repository or the user's home directory. */
export function findProjectConfig(directory: string): string | undefined {
  const isTop = directory === dirname(directory) || directory === homedir() || existsSync(join(directory, ".git"));
  return findIn(directory, PROJECT_FILES) ?? (isTop ? undefined : findProjectConfig(dirname(directory)));
}

function findIn(directory: string, names: readonly string[]): string | undefined {
  const [path, other] = names.map((name) => join(directory, name)).filter(isThere);
  if (other) throw new CliError("invalid_config", `Both ${path} and ${other} exist.`, { next: "Keep one of them." });
  return path;
}

/** A link to nowhere counts, so that it is reported. */
function isThere(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}
