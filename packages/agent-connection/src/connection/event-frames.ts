import { type EventCursor, type ExtensionUiRequestFrame, isRecord, type SessionEventFrame } from "@holdfast/protocol";
import { isId, readCursor } from "./cursors.js";
import type { ConnectionEvent, EventOrigin } from "./types.js";

/** A frame that becomes one event for listeners. Its fields are unchecked until {@link readEvent}. */
export type EventFrame = SessionEventFrame | ExtensionUiRequestFrame;

/** An event that came as one frame. */
export type FramedEvent = Extract<ConnectionEvent, { type: EventFrame["type"] }>;

export function cursorOf(frame: { meta?: { cursor: EventCursor } }): EventCursor | undefined {
  return readCursor(frame.meta?.cursor);
}

/** The listeners' event for a frame, or nothing if the frame is malformed. */
export function readEvent(frame: EventFrame): FramedEvent | undefined {
  const event: (FramedEvent & EventOrigin) | undefined = readBody(frame);
  if (!event) return undefined;
  const cursor = cursorOf(frame);
  if (cursor) event.cursor = cursor;
  if (typeof frame.meta?.emittedAt === "string") event.emittedAt = frame.meta.emittedAt;
  return event;
}

function readBody(frame: EventFrame): FramedEvent | undefined {
  switch (frame.type) {
    case "session_event":
      return isRecord(frame.event) && isId(frame.event.type) ? { type: frame.type, event: frame.event } : undefined;
    case "extension_ui_request": {
      const { type, id, method, payload } = frame;
      return isId(id) && isId(method) && isRecord(payload) ? { type, request: { id, method, payload } } : undefined;
    }
  }
}
