/** The message of whatever was thrown. */
export function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Writes one entry to the daemon's own log, which is its stderr. */
export function report(what: string, error?: unknown): void {
  const cause = error === undefined ? "" : `: ${error instanceof Error ? error.stack : String(error)}`;
  process.stderr.write(`${new Date().toISOString()} ${what}${cause}\n`);
}
