import { existsSync, readlinkSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { DaemonProblem } from "@holdfast/protocol";
import type { Store } from "@holdfast/store";
import { describe } from "./report.js";

const STARTING_DIRECTORY = currentDirectory();

/** What an upgrade of Node, a cleaned checkout or a failing disk can do to a daemon that runs on. */
export async function findProblems(store: Store): Promise<DaemonProblem[]> {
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
  const problems: DaemonProblem[] = missing.map((detail) => ({ code: "daemon_file_missing", detail }));
  try {
    return [...problems, ...(await store.upkeep.findDamage()).map((detail) => ({ code: "store_corrupt", detail }))];
  } catch (error) {
    // The check needs the daemon's own files, so their absence is the cause.
    if (problems.length > 0) return problems;
    const { code = "" } = error as NodeJS.ErrnoException;
    const cause = ["EMFILE", "ENFILE"].includes(code)
      ? `The daemon has run out of file descriptors (${code}).`
      : describe(error);
    return [{ code: "store_unchecked", detail: `The store could not be checked. ${cause}` }];
  }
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
