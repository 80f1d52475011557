/** The user's consent to a file's exact text at its exact path. Only digests are stored. */
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { shellQuote } from "./agent-command.js";
import { ConfigError } from "./error.js";
import type { Source } from "./json-value.js";

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

function recordOf(home: string, path: string): string {
  return join(home, "trusted", digest(path));
}

function recordedDigest(home: string, path: string): string | undefined {
  try {
    return readFileSync(recordOf(home, path), "utf8");
  } catch {
    return undefined;
  }
}

export function hasChangedSinceConsent(home: string, { path, text }: Source): boolean {
  return ![undefined, digest(text)].includes(recordedDigest(home, path));
}

export function recordConsent(home: string, { path, text }: Source): void {
  if (recordedDigest(home, path) === digest(text)) return;
  const record = recordOf(home, path);
  try {
    mkdirSync(dirname(record), { recursive: true, mode: 0o700 });
    writeFileSync(record, digest(text), { mode: 0o600 });
  } catch (error) {
    throw new ConfigError("home_unusable", `Cannot record the consent: ${(error as Error).message}`);
  }
}

export function revokeConsent(home: string, path: string): void {
  rmSync(recordOf(home, path), { force: true });
}

export function requireConsent(home: string, { path, text }: Source, alternative?: string): void {
  const recorded = recordedDigest(home, path);
  if (recorded === digest(text)) return;
  const cause = recorded ? "has changed since you trusted it" : "is not trusted";
  throw new ConfigError("untrusted_file", `${path} ${cause}, and such a file can run programs as you.`, {
    next: [`Read it, then consent with: holdfast trust ${shellQuote(path)}`, alternative].filter(Boolean).join("\n"),
  });
}
