import type { EventCursor } from "@holdfast/agent-connection";
import { usageError } from "../failure.js";

/** The cursor as `--json` prints it and `--since` takes it. `back` steps back inside a batch of updates. */
export function formatCursor(cursor: EventCursor | undefined, back = 0): string | undefined {
  return cursor && `${cursor.generation}:${cursor.sequence - back}`;
}

export function parseCursor(text: string | undefined): EventCursor | undefined {
  if (text === undefined) return undefined;
  const [, generation, sequence] = /^(.+):(\d{1,15})$/.exec(text) ?? [];
  if (!generation) throw usageError(`--since takes a cursor, not: ${text}`, "Each line of log --json has one.");
  return { generation, sequence: Number(sequence) };
}
