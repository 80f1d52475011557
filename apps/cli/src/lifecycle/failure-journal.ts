/** What could not be recorded. It lies outside the store, and each entry is a file, so its writers need no lock. */
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Context } from "../context.js";
import { ContractError } from "../executable.js";
import type { CliError, FailureEvent } from "../failure.js";

/** Past this, the oldest go. */
const MAX_FAILURES = 200;
const MAX_FIELD_CHARS = 2000;

/** All that an entry needs of a command, which may have failed before it had a whole context. */
export type FailedCommand = Pick<Context, "home" | "command" | "args" | "subject" | "output">;

function directoryOf(home: string): string {
  return join(home, "failures");
}

function entryNames(home: string): string[] {
  try {
    return readdirSync(directoryOf(home))
      .filter((name) => name.endsWith(".json"))
      .sort();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return [];
    throw error;
  }
}

/** It never throws: if even this cannot be written, stderr is all that is left. */
export function recordFailure(failed: FailedCommand, failure: CliError): void {
  try {
    const { home, command, args, subject } = failed;
    const event: FailureEvent = {
      type: "provider.event.failed",
      at: new Date().toISOString(),
      command,
      cause: failure instanceof ContractError ? failure.reason : failure.code,
      detail: [!(failure instanceof ContractError) && failure.message, failure.context.detail]
        .filter(Boolean)
        .join(" "),
      next: failure.context.next ?? "Correct the cause. The event itself is not sent again.",
      ...(command === "hook" ? { provider: args[0], event: args[1] } : { session: subject }),
    };
    const json = JSON.stringify(event, (_key, value) =>
      typeof value === "string" ? value.slice(0, MAX_FIELD_CHARS) : value,
    );
    const path = join(directoryOf(home), `${Date.now()}-${process.pid}`);
    mkdirSync(directoryOf(home), { recursive: true, mode: 0o700 });
    writeFileSync(`${path}.tmp`, `${json}\n`, { mode: 0o600, flush: true });
    renameSync(`${path}.tmp`, `${path}.json`);
    clearFailures(home, entryNames(home).slice(0, -MAX_FAILURES));
  } catch (error) {
    failed.output.note(`holdfast: The failure journal cannot be written: ${(error as Error).message}`);
  }
}

/** The entries by their names, oldest first. */
export function readFailures(home: string): Map<string, FailureEvent> {
  const failures = new Map<string, FailureEvent>();
  for (const name of entryNames(home)) {
    const path = join(directoryOf(home), name);
    const damaged = { at: "", command: "unknown", cause: "entry_unreadable", detail: `${path} is damaged.`, next: "" };
    try {
      failures.set(name, { ...damaged, ...JSON.parse(readFileSync(path, "utf8")), type: "provider.event.failed" });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT")
        failures.set(name, { type: "provider.event.failed", ...damaged });
    }
  }
  return failures;
}

export function clearFailures(home: string, names: Iterable<string>): void {
  for (const name of names) rmSync(join(directoryOf(home), name), { force: true });
}
