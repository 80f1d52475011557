import { existsSync, readlinkSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { DaemonProblem } from "@holdfast/protocol";
import type { Store } from "@holdfast/store";

const STARTING_DIRECTORY = currentDirectory();

/** What an upgrade of Node, a cleaned checkout or a failing disk can do to a daemon that runs on. */
export function findProblems(store: Store): DaemonProblem[] {
  const needs: [string, string | undefined][] = [
    ["Node binary", process.execPath],
    ["program", fileURLToPath(import.meta.url)],
    ["starting directory", STARTING_DIRECTORY],
  ];
  const missing = needs
    .filter(([, path]) => path === undefined || !existsSync(path))
    .map(([what, path]) => `The daemon's ${what} no longer exists${path ? `: ${path}` : "."}`);
  if (existsSync(process.execPath) && runsDeletedBinary()) {
    missing.push(`The daemon's Node binary has been replaced: ${process.execPath}`);
  }
  return [
    ...missing.map((detail) => ({ code: "daemon_file_missing", detail })),
    ...store.findDamage().map((detail) => ({ code: "store_corrupt", detail })),
  ];
}

function currentDirectory(): string | undefined {
  try {
    return process.cwd();
  } catch {
    return undefined;
  }
}

/** Only Linux can tell. */
function runsDeletedBinary(): boolean {
  try {
    return readlinkSync("/proc/self/exe").endsWith(" (deleted)");
  } catch {
    return false;
  }
}
