/**
 * A session's open permission requests. 0.2.0 reads them all from one row, which each change writes anew. So when they are
 * large together, each is stored once by itself, and that row has it abridged: enough to list it and to answer it.
 */
import type { Database } from "./database.js";
import type { PermissionRecord } from "./records.js";
import { StoreError } from "./store-error.js";

/** Requests are whole in the shared row until they take this much of it. The oldest always is. */
const SHARED_ROW_CHARS = 128 * 1024;
const SMALL_REQUEST_CHARS = 1024;
const TITLE_CHARS = 200;
const NOTE = "Abridged: the session's log has the whole request.";

type Entry = PermissionRecord & { isAbridged?: true };

const sizes = new WeakMap<PermissionRecord, number>();

/** The length of its JSON. A record never changes, so each is measured once. */
export function permissionChars(permission: PermissionRecord): number {
  const chars = sizes.get(permission) ?? JSON.stringify(permission).length;
  sizes.set(permission, chars);
  return chars;
}

export function loadPermissions(database: Database, sessionId: string): PermissionRecord[] {
  const [entries = []] = database.allJson<Entry[]>("SELECT json FROM permissions WHERE session_id = ?", sessionId);
  return entries.map((entry) => {
    if (!entry.isAbridged) return entry;
    const sql = "SELECT json FROM whole_permissions WHERE session_id = ? AND request_id = ?";
    const [whole] = database.allJson<PermissionRecord>(sql, sessionId, entry.request.requestId);
    if (!whole) throw new StoreError("an open permission request is missing");
    return whole;
  });
}

export function savePermissions(database: Database, sessionId: string, open: readonly PermissionRecord[]): void {
  if (open.length === 0) {
    database.run("DELETE FROM permissions WHERE session_id = ?", sessionId);
    return;
  }
  const sql = "SELECT request_id AS id FROM whole_permissions WHERE session_id = ?";
  const stored = new Set(database.all<{ id: string }>(sql, sessionId).map(({ id }) => id));
  let total = 0;
  const entries = open.map((permission, index): Entry => {
    const { requestId } = permission.request;
    const isStored = stored.delete(requestId);
    const chars = permissionChars(permission);
    total += chars;
    if (index === 0 || total <= SHARED_ROW_CHARS || chars <= SMALL_REQUEST_CHARS) return permission;
    const insert = "INSERT INTO whole_permissions (session_id, request_id, json) VALUES (?, ?, ?)";
    if (!isStored) database.run(insert, sessionId, requestId, JSON.stringify(permission));
    return abridged(permission);
  });
  for (const id of stored)
    database.run("DELETE FROM whole_permissions WHERE session_id = ? AND request_id = ?", sessionId, id);
  writeSharedRow(database, sessionId, entries);
}

/** Puts every request whole in its shared row, for whichever release opens the store next. It never throws. */
export function unabridgePermissions(database: Database): void {
  try {
    for (const { id } of database.all<{ id: string }>("SELECT DISTINCT session_id AS id FROM whole_permissions")) {
      writeSharedRow(database, id, loadPermissions(database, id));
    }
  } catch {
    // A store that cannot be written must still close, and it is then as after a crash.
  }
}

function writeSharedRow(database: Database, sessionId: string, entries: Entry[]): void {
  const sql = "INSERT INTO permissions (session_id, json) VALUES (?, ?) ON CONFLICT DO UPDATE SET json = excluded.json";
  database.run(sql, sessionId, JSON.stringify(entries));
}

function abridged({ request, ...rest }: PermissionRecord): Entry {
  const { toolCallId, kind, title } = request.toolCall;
  const toolCall = { toolCallId, kind, title: `${String(title ?? "").slice(0, TITLE_CHARS)} (${NOTE})`.trimStart() };
  return { ...rest, request: { ...request, toolCall }, isAbridged: true };
}
