import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";

/** Runs SQL on a home's store, beside its daemon. */
export function editStore(home: string, sql: string) {
  const database = new DatabaseSync(join(home, "store.sqlite"), { timeout: 60_000 });
  database.exec(sql);
  database.close();
}
