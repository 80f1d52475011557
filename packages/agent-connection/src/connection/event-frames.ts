import {
  type Attribution,
  type EventCursor,
  type ExtensionUiRequestFrame,
  isRecord,
  type PromptLifecycleFrame,
  type SessionEvent,
  type SessionEventFrame,
} from "@holdfast/protocol";
import { isId, type Place, readCursor } from "./cursors.js";
import { isCorrelationId, isLifecycle } from "./lifecycles.js";
import type { ConnectionEvent, EventOrigin } from "./types.js";

/** A frame that becomes one event for listeners. Its fields are unchecked until {@link readEvent}. */
export type EventFrame = SessionEventFrame | ExtensionUiRequestFrame | PromptLifecycleFrame;

/** An event that came as one frame. */
export type FramedEvent = Extract<ConnectionEvent, { type: EventFrame["type"] }>;

export function cursorOf(frame: { meta?: { cursor: EventCursor } }): EventCursor | undefined {
  return readCursor(frame.meta?.cursor);
}

/** The listeners' event for a frame, or nothing if the frame is malformed. */
export function readEvent(frame: EventFrame, correlating: boolean): FramedEvent | undefined {
  const event: (FramedEvent & EventOrigin) | undefined = readBody(frame);
  if (!event) return undefined;
  const cursor = cursorOf(frame);
  if (cursor) event.cursor = cursor;
  if (typeof frame.meta?.emittedAt === "string") event.emittedAt = frame.meta.emittedAt;
  if (correlating && frame.type !== "prompt_lifecycle") {
    event.attribution = attributionOf(frame);
    if (!event.attribution) return undefined;
  } else if (event.type === "session_event" && "promptCorrelationId" in event.event) {
    const { promptCorrelationId: _unproved, ...plain } = event.event;
    event.event = plain;
  }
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
    case "prompt_lifecycle":
      return isLifecycle(frame.lifecycle) ? { type: frame.type, lifecycle: frame.lifecycle } : undefined;
  }
}

/** Whether only an attachment that proved `correlated_prompt_lifecycle_v1` may see this frame. */
export function isCorrelated(frame: EventFrame): boolean {
  return frame.type === "prompt_lifecycle" || frame.attribution !== undefined || promptIdOf(frame) !== undefined;
}

function promptIdOf(frame: EventFrame & { promptCorrelationId?: unknown }): unknown {
  const inner = frame.type === "session_event" ? frame.event?.promptCorrelationId : undefined;
  return inner === undefined ? frame.promptCorrelationId : inner;
}

function attributionOf(frame: SessionEventFrame | ExtensionUiRequestFrame): Attribution | undefined {
  const promptId = promptIdOf(frame) ?? undefined;
  const { attribution = promptId === undefined ? { scope: "session" } : { scope: "prompt", correlationId: promptId } } =
    frame;
  if (attribution?.scope === "session") return promptId === undefined ? { scope: "session" } : undefined;
  if (attribution?.scope !== "prompt" || !isCorrelationId(attribution.correlationId)) return undefined;
  const { correlationId } = attribution;
  return promptId === undefined || promptId === correlationId ? { scope: "prompt", correlationId } : undefined;
}

/** Each update in a batch takes one sequence number, so a batch can begin behind the place and end beyond it. */
export function withoutSeenUpdates(event: SessionEvent, end: EventCursor, place: Place): SessionEvent {
  if (event.type !== "acp_updates" || !Array.isArray(event.updates)) return event;
  const unseen = end.sequence - place.cursor.sequence;
  return unseen < event.updates.length ? { ...event, updates: event.updates.slice(-unseen) } : event;
}
