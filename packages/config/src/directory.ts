import { realpathSync, statSync } from "node:fs";
import { ConfigError } from "./error.js";

/** A directory as a program that runs in it sees it, so that `--cwd DIR` and `cd DIR` mean one session. */
export function realDirectory(path: string): string {
  try {
    if (statSync(path).isDirectory()) return realpathSync.native(path);
  } catch {}
  throw new ConfigError("directory_not_found", `${path} is not a directory. Create it, or choose another.`);
}
