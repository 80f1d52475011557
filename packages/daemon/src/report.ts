import { closeSync, fstatSync, ftruncateSync, openSync, readSync, statSync, writeSync } from "node:fs";

const STDERR = 2;
const LOG_BYTES = { most: 1024 * 1024, kept: 256 * 1024 };

let boundedLog: string | undefined;

/** The message of whatever was thrown. */
export function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Writes one entry to the daemon's own log, which is its stderr. */
export function report(what: string, error?: unknown): void {
  const cause = error === undefined ? "" : `: ${error instanceof Error ? error.stack : String(error)}`;
  if (boundedLog) trimLog(boundedLog);
  process.stderr.write(`${new Date().toISOString()} ${what}${cause}\n`);
}

/** From now on the oldest entries make room for new ones, if stderr is the file at `path`. */
export function boundLog(path: string): void {
  boundedLog = path;
}

/** It is cut in place, as the daemon cannot open another file as its stderr. */
function trimLog(path: string): void {
  try {
    const { size, ino, dev } = fstatSync(STDERR);
    if (size <= LOG_BYTES.most) return;
    const named = statSync(path);
    if (named.ino !== ino || named.dev !== dev) return;
    const file = openSync(path, "r+");
    try {
      const end = Buffer.alloc(LOG_BYTES.kept);
      readSync(file, end, 0, end.length, size - end.length);
      ftruncateSync(file, writeSync(file, end.subarray(end.indexOf("\n") + 1)));
    } finally {
      closeSync(file);
    }
  } catch {
    // A log that cannot be trimmed must still take the entry.
  }
}
