/** The updates in a log row of type `acp_updates`, each with the very characters that its agent wrote. */
import type { Database } from "./database.js";
import type { LogRow } from "./records.js";
import { StoreError } from "./store-error.js";

const HEAD = '{"type":"acp_updates","updates":[';
const TAIL = "]}";

export type UpdateRow = Pick<LogRow, "sequence" | "count" | "json">;

export function firstSequence({ sequence, count }: UpdateRow): number {
  return sequence - count + 1;
}

export function joinUpdates(updates: readonly string[]): string {
  return `${HEAD}${updates.join(",")}${TAIL}`;
}

/** It gives none for a row of another form. */
export function splitUpdates(json: string): string[] {
  if (!json.startsWith(HEAD) || !json.endsWith(TAIL)) return [];
  const updates: string[] = [];
  const end = json.length - TAIL.length;
  let start = HEAD.length;
  let depth = 0;
  for (let index = start; index < end; index++) {
    const char = json[index];
    if (char === '"') index = closingQuote(json, index);
    else if (char === "{" || char === "[") depth++;
    else if (char === "}" || char === "]") depth--;
    else if (char === "," && depth === 0) {
      updates.push(json.slice(start, index));
      start = index + 1;
    }
  }
  return [...updates, json.slice(start, end)];
}

function closingQuote(json: string, opening: number): number {
  for (let quote = json.indexOf('"', opening + 1); quote !== -1; quote = json.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (json[before] === "\\") before--;
    if ((quote - before) % 2 === 1) return quote;
  }
  return json.length;
}

/** The stored row that holds the update numbered `sequence`, with its updates and that one's index. */
export function storedUpdates(
  database: Database,
  sessionId: string,
  sequence: number,
): { row: UpdateRow; updates: string[]; index: number } {
  const sql = "SELECT sequence, count, json FROM log WHERE session_id = ? AND sequence >= ? ORDER BY sequence LIMIT 1";
  const [row] = database.all<UpdateRow>(sql, sessionId, sequence);
  const updates = splitUpdates(row?.json ?? "");
  if (!row || updates.length !== row.count || sequence < firstSequence(row)) {
    throw new StoreError("a session's log lacks a tool's earlier output");
  }
  return { row, updates, index: sequence - firstSequence(row) };
}
