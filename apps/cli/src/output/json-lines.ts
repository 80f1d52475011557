import type { LogEntry } from "@holdfast/agent-connection";
import { formatCursor } from "../command-line/cursor.js";
import { jsonLine } from "./text.js";

/** Each update gets a line and a cursor of its own, so the lines do not depend on how updates were batched. */
export function jsonLines({ event, cursor, correlationId: id }: LogEntry, at?: string): string {
  if (event.type !== "acp_updates") return jsonLine({ ...event, id, cursor: formatCursor(cursor), at });
  const last = event.updates.length - 1;
  return event.updates
    .map((update, index) => jsonLine({ type: "update", update, id, cursor: formatCursor(cursor, last - index), at }))
    .join("");
}
