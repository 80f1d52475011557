import { type EventCursor, isRecord } from "@holdfast/protocol";

export function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

export function isId(value: unknown): value is string {
  return typeof value === "string" && value !== "";
}

/** A copy of the cursor, if it is one. */
export function readCursor(value: unknown): EventCursor | undefined {
  if (!isRecord(value) || !isId(value.generation) || !isCount(value.sequence)) return undefined;
  return { generation: value.generation, sequence: value.sequence };
}

export function isSameCursor(one: EventCursor | undefined, other: EventCursor | undefined): boolean {
  return one?.generation === other?.generation && one?.sequence === other?.sequence;
}

/** A daemon may leave a cursor out. Two that it gives for one snapshot must be the same. */
export function agree(one: EventCursor | undefined, other: EventCursor | undefined): boolean {
  return one === undefined || other === undefined || isSameCursor(one, other);
}

/** How far a connection has come in its session's events. */
export interface Place {
  readonly cursor: EventCursor;
  /** It is a place in the log of `acp_updates_v1`, where sequence numbers go on across generations. */
  readonly inLog: boolean;
}

/** Whether the event at `cursor` was already given to listeners, or is part of their snapshot. */
export function isBehind(cursor: EventCursor | undefined, place: Place | undefined): boolean {
  if (!cursor || !place) return false;
  return (place.inLog || cursor.generation === place.cursor.generation) && cursor.sequence <= place.cursor.sequence;
}
