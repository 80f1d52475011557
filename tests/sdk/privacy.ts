// Rule 17, for every test that imports this file: each error that the SDK makes, thrown or not, and all that is written
// to the console or a standard stream, is searched for canaries when the test ends.

import { inspect } from "node:util";
import { HoldfastError } from "@holdfast/agent-connection";
import { afterEach, beforeEach, expect, vi } from "vitest";

/** It is part of every id and payload in these tests, so that a leak of any of them shows. */
export const CANARY = "canary";

/** The SDK chooses its own client ids and the scripted daemon its socket, so their fixed parts stand in. */
const ALWAYS_SECRET = [CANARY, "holdfast-client:", "holdfast-connection:", "daemon.sock"];
const CONSOLE_METHODS = ["log", "info", "warn", "error", "debug", "trace", "dir"] as const;

let secrets = ALWAYS_SECRET;
let witnessed: unknown[] = [];

/** Adds what a real daemon chose to this test's canaries. */
export function plant(...more: string[]) {
  secrets = [...secrets, ...more];
}

export function witness(value: unknown) {
  witnessed.push(value);
}

/** What was witnessed since the last call and holds a canary. */
export function takeLeaks(): string[] {
  const whole = { depth: null, showHidden: true, maxStringLength: null, maxArrayLength: null };
  const shown = witnessed.map((value) =>
    value instanceof Uint8Array ? String(Buffer.from(value)) : inspect(value, whole),
  );
  witnessed = [];
  return shown.filter((text) => secrets.some((secret) => text.includes(secret)));
}

// `super` is looked up at each construction, so this sees every error of every subclass.
Object.setPrototypeOf(
  HoldfastError,
  class extends Error {
    constructor(...parameters: Parameters<typeof Error>) {
      super(...parameters);
      witness(this);
    }
  },
);

beforeEach(() => {
  secrets = ALWAYS_SECRET;
  for (const method of CONSOLE_METHODS) vi.spyOn(console, method).mockImplementation((...values) => witness(values));
  vi.spyOn(process, "emitWarning").mockImplementation((...values) => witness(values));
  for (const stream of [process.stdout, process.stderr]) {
    vi.spyOn(stream, "write").mockImplementation((chunk) => {
      witness(chunk);
      return true;
    });
  }
});

afterEach(() => {
  vi.restoreAllMocks();
  expect(takeLeaks()).toEqual([]);
});
