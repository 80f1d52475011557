import { CORRELATED_PROMPT_LIFECYCLE, type EventCursor, type PermissionRequest } from "@holdfast/protocol";
import type { LogRow } from "@holdfast/store";
import { readEvents } from "../sessions/read-events.js";
import { readEvent, type Session } from "../sessions/session.js";
import { attributionOf, isLifecycleRow } from "./lifecycles.js";
import { type Conversation, selectOf } from "./v7-session.js";
import { type Emit, V7Translator } from "./v7-translator.js";
import { eventFrame, lifecycleFrame, metaJson, PAGE_CHARS, type View } from "./view.js";

/** No entry of the log makes more v7 events than this, so a later snapshot's number is above all that were sent. */
const EVENTS_PER_ENTRY = 64;
/** A page is this many times the message that its update repeats, which keeps the cost of a long message linear. */
const PAGE_TO_MESSAGE_RATIO = 8;

/** The conversation as it stood at `head`. */
export async function readConversation(
  session: Session,
  head: number,
  translator: V7Translator = new V7Translator(),
): Promise<Conversation> {
  const ignore: Emit = () => {};
  await readEvents(session, head, (event, { at }) => translator.read(event, at, ignore));
  translator.flush(ignore);
  return translator.takeConversation();
}

/** The log as v7 events. They are numbered apart from the log, so their generation has a name of its own. */
export class V7View implements View {
  readonly translator: V7Translator = new V7Translator();
  readonly #sessionId: string;
  readonly #capabilities: ReadonlySet<string>;
  #cursor: EventCursor = { generation: "", sequence: 0 };
  #lastRow: LogRow | undefined;

  constructor(sessionId: string, capabilities: ReadonlySet<string>) {
    this.#sessionId = sessionId;
    this.#capabilities = capabilities;
  }

  get pageChars(): number {
    return Math.max(PAGE_CHARS, this.translator.streamingChars * PAGE_TO_MESSAGE_RATIO);
  }

  beginAt({ generation, sequence }: EventCursor): EventCursor {
    this.#cursor = { generation: `${generation}-v7`, sequence: sequence * EVENTS_PER_ENTRY };
    return this.#cursor;
  }

  render(row: LogRow, frames: string[]): void {
    if (row.type !== "acp_updates") this.flush(frames);
    if (isLifecycleRow(row)) {
      if (this.#capabilities.has(CORRELATED_PROMPT_LIFECYCLE))
        frames.push(lifecycleFrame(this.#sessionId, row, this.#nextMeta(row)));
      return;
    }
    const event = readEvent(row);
    this.#lastRow = row;
    if (event.type === "permission_requested" && event.open) this.ask(event.request, row.correlationId, frames);
    else this.translator.read(event, row.at, this.#emitter(row, frames));
  }

  flush(frames: string[]): void {
    if (this.#lastRow) this.translator.flush(this.#emitter(this.#lastRow, frames));
    this.#lastRow = undefined;
    this.translator.dropEndedMessages();
  }

  /** Asks a client that can answer. Without a `meta`, the request is taken also when it is older than the snapshot. */
  ask(request: PermissionRequest, correlationId: string | null, frames: string[]): void {
    if (!this.#capabilities.has("extension_ui")) return;
    const attribution = attributionOf(correlationId, this.#capabilities);
    frames.push(
      JSON.stringify({
        type: "extension_ui_request",
        activeSessionId: this.#sessionId,
        ...selectOf(request),
        attribution,
      }),
    );
  }

  #emitter(row: LogRow, frames: string[]): Emit {
    const attribution = attributionOf(row.correlationId, this.#capabilities);
    return (event) => frames.push(eventFrame(this.#sessionId, JSON.stringify(event), this.#nextMeta(row), attribution));
  }

  #nextMeta(row: LogRow): string {
    this.#cursor = { ...this.#cursor, sequence: this.#cursor.sequence + 1 };
    return metaJson(this.#sessionId, this.#cursor, row.at);
  }
}
