/** The index `log_events` leaves out these types, which make up most of a log. */
const UNINDEXED: readonly string[] = ["acp_updates", "prompt_lifecycle"];

/** The `FROM` and `WHERE` of a session's rows of one type. It takes the session's id and the type. */
export function rowsOfType(type: string): string {
  const where = "WHERE session_id = ? AND type = ?";
  // SQLite uses a partial index only for a query that repeats its condition.
  return UNINDEXED.includes(type)
    ? `FROM log ${where}`
    : `FROM log INDEXED BY log_events ${where} AND type NOT IN ('acp_updates', 'prompt_lifecycle')`;
}
