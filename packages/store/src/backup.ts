import { closeSync, openSync, statSync } from "node:fs";
import { Database } from "./database.js";
import { checkFormat } from "./format.js";
import { StoreError } from "./store-error.js";

/**
 * Writes the store at `path`, as of one commit, to the new file `copyPath`, and gives its number of sessions. It only
 * reads the store, so a daemon that writes to it never waits. Every failure of SQLite is a `StoreError`.
 */
export function backUpStore(path: string, copyPath: string): number {
  closeSync(openSync(copyPath, "wx", 0o600));
  const { ino } = statSync(path);
  withDatabase(new Database(path, { readOnly: true }), (store) => {
    checkFormat(store);
    // From that first read on, this connection keeps a conversion from replacing the file.
    if (statSync(path).ino !== ino) throw new StoreError("The store was converted just now. Back it up again.");
    store.run("VACUUM INTO ?", copyPath);
  });
  return withDatabase(new Database(copyPath), (copy) => {
    // With no process on record, not even a release that cannot tell a copy from its original can signal one.
    copy.run("UPDATE incarnations SET json = json_set(json, '$.holder', null, '$.agent', null, '$.homeId', 'backup')");
    // The copy begins a feed of its own, so that no reader takes it for the original.
    copy.run("DELETE FROM meta WHERE key = 'feed_id'");
    return copy.all<{ count: number }>("SELECT count(*) AS count FROM sessions")[0]?.count ?? 0;
  });
}

function withDatabase<Result>(database: Database, use: (database: Database) => Result): Result {
  try {
    return use(database);
  } finally {
    database.close();
  }
}
