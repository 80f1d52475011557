import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";

/** Runs SQL on a home's store, beside its daemon. */
export function editStore(home: string, sql: string) {
  const database = new DatabaseSync(join(home, "store.sqlite"), { timeout: 60_000 });
  database.exec(sql);
  database.close();
}

const QUERY = `
  const [path, sql] = process.argv.slice(1);
  const database = new (require("@photostructure/sqlite").DatabaseSync)(path, { timeout: 60_000 });
  console.log(JSON.stringify(database.prepare(sql).all()));`;

/** It runs in a process of its own. A prepared statement keeps the file open after `close`, which holds off a conversion. */
export function queryStore(home: string, sql: string) {
  const args = ["-e", QUERY, join(home, "store.sqlite"), sql];
  return JSON.parse(execFileSync(process.execPath, args, { cwd: import.meta.dirname, encoding: "utf8" }));
}

/** Makes the store's file as 0.2.0 makes it. No daemon may be running. */
export function makeUnshrinkable(home: string) {
  editStore(home, "PRAGMA auto_vacuum = NONE; VACUUM");
}

/** Repeats the last event of a closed session, each time with 2 KB that begin with `text`. */
export function growLog(home: string, name: string, rows: number, text: string) {
  editStore(
    home,
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${rows}),
       last AS (SELECT * FROM log WHERE session_id = (SELECT id FROM sessions WHERE name = '${name}')
                ORDER BY sequence DESC LIMIT 1)
     INSERT INTO log (session_id, sequence, count, generation, at, type, json)
     SELECT session_id, sequence + i, 1, generation, at, type, json_set(json, '$.filler', '${text}' || hex(zeroblob(1000)))
     FROM last, n`,
  );
}
