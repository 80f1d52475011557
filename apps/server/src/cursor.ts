import type { EventCursor, SessionStatus } from "@holdfast/agent-connection";
import { ServerError } from "./problem.js";

/** The form that `holdfast log --json` prints. `back` steps back inside a batch of updates. */
export function cursorText({ generation, sequence }: EventCursor, back = 0): string {
  return `${generation}:${sequence - back}`;
}

export function readCursor(text: string): EventCursor {
  const [, generation, sequence] = /^(.+):(\d{1,15})$/.exec(text) ?? [];
  if (generation) return { generation, sequence: Number(sequence) };
  throw new ServerError("invalid_cursor", "This is no cursor. Use the id of an event of this session.");
}

/** A status whose cursor can go into a request as it is. */
export function sessionBody(status: SessionStatus): Omit<SessionStatus, "cursor"> & { cursor?: string } {
  return { ...status, cursor: status.cursor && cursorText(status.cursor) };
}
