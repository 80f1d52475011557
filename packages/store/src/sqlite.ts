import { createRequire } from "node:module";
import type * as Sqlite from "@photostructure/sqlite";

/** The driver is a native addon, and an import of it would fail without naming the system that it needs. */
export const DatabaseSync: typeof Sqlite.DatabaseSync = loadAddon().DatabaseSync;

/** Where another thread finds the driver. */
export function addonPath(): string {
  return createRequire(import.meta.url).resolve("@photostructure/sqlite");
}

function loadAddon(): typeof Sqlite {
  try {
    return createRequire(import.meta.url)("@photostructure/sqlite");
  } catch (cause) {
    const message = "The native addon for SQLite did not load. It needs macOS, or Linux with glibc 2.29 or later.";
    throw Object.assign(new Error(message, { cause }), { code: "addon_not_loaded" });
  }
}
