import { type Attribution, type EventCursor, PROTOCOL } from "@holdfast/protocol";
import type { LogRow } from "@holdfast/store";

/** How much of a log is read and sent at once. */
export const PAGE_CHARS: number = 256 * 1024;

/** How one attachment sees a session's log. */
export interface View {
  /** How much of the log to read for the next frames. */
  readonly pageChars: number;
  /** Begins counting at a place in the log, and gives the cursor that a snapshot there has. */
  beginAt(place: EventCursor): EventCursor;
  /** Adds a row's frames. */
  render(row: LogRow, frames: string[]): void;
  /** The text before and after the row's JSON, if its only frame holds that as it is. */
  around?(row: LogRow): [string, string];
  /** Adds the frames that were held back for merging. */
  flush(frames: string[]): void;
}

const PROTOCOL_JSON = JSON.stringify(PROTOCOL);

/** An event's `meta`. The daemon minted both ids, so they need no escapes. */
export function metaJson(sessionId: string, { generation, sequence }: EventCursor, at: string): string {
  const cursor = `{"generation":"${generation}","sequence":${sequence}}`;
  return `{"id":"${sessionId}:${sequence}","protocol":${PROTOCOL_JSON},"activeSessionId":"${sessionId}","sequence":${sequence},"cursor":${cursor},"emittedAt":"${at}"}`;
}

export function eventFrame(
  sessionId: string,
  eventJson: string,
  meta: string,
  attribution: Attribution | undefined,
): string {
  const attributed = attribution ? `,"attribution":${JSON.stringify(attribution)}` : "";
  return `{"type":"session_event","activeSessionId":"${sessionId}","event":${eventJson}${attributed},"meta":${meta}}`;
}

export function lifecycleFrame(sessionId: string, row: LogRow, meta: string): string {
  return `{"type":"prompt_lifecycle","activeSessionId":"${sessionId}","lifecycle":${row.json},"meta":${meta}}`;
}
