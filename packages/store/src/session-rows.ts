/**
 * The tables with any number of rows for each session, which go when it does. Each needs a column `session_id` that
 * leads an index, and `key` is what tells its rows apart: `rowid`, or the columns of the primary key.
 */
export const SESSION_ROWS: readonly { table: string; key: string }[] = [
  { table: "prompts", key: "rowid" },
  { table: "turns", key: "session_id, number" },
  { table: "undos", key: "rowid" },
  { table: "log", key: "rowid" },
];
