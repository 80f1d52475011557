import { CORRELATED_PROMPT_LIFECYCLE } from "@holdfast/protocol";
import type { LogRow, StoredSession } from "@holdfast/store";
import { LARGE_CHARS } from "../large-text.js";
import { mintId } from "../sessions/ids.js";
import { readEvent, type Session } from "../sessions/session.js";
import { snapshotFrames, snapshotOf } from "../views/snapshot.js";
import { metaJson, type View } from "../views/view.js";
import type { Client } from "./client.js";

/** A page ends early once its frames hold this much, as a view's frames can be far larger than their rows. */
const MAX_PAGE_OUTPUT_CHARS = 4 * 1024 * 1024;

/** A large row is encoded once for all the clients that keep up. */
const encodedRows = new WeakMap<LogRow, Buffer>();

/** What an attach settled. */
export interface Subscription {
  session: Session;
  capabilities: ReadonlySet<string>;
  view: View;
  /** Where in the log the snapshot was taken. */
  snapshotSequence: number;
  /** Where in the log the events begin. */
  sequence: number;
}

/**
 * Serves one session to one socket from its own place in the log. It queues nothing, so a client that stops reading
 * costs no memory and holds back nobody.
 */
export class Feed {
  readonly subscription: Subscription;
  readonly #client: Client;
  readonly #unwatch: () => void;
  #sequence: number;
  #waiters: { sequence: number; resolve(): void }[] = [];
  #ended = false;

  constructor(client: Client, subscription: Subscription) {
    this.subscription = subscription;
    this.#client = client;
    this.#sequence = subscription.sequence;
    this.#unwatch = subscription.session.watch(() => this.pump());
  }

  /** Sends the next page, if the socket can take it. */
  pump(): void {
    try {
      this.#sendPage();
    } catch (error) {
      this.#client.failFeed(error);
    }
  }

  #sendPage(): void {
    const { session, view } = this.subscription;
    if (this.#ended) return;
    if (session.isRemoved) {
      this.#close([]);
      return;
    }
    if (this.#client.isBackedUp) return;

    const frames: string[] = [];
    let outputChars = 0;
    for (const row of session.rowsAfter(this.#sequence, view.pageChars)) {
      if (row.json.length >= LARGE_CHARS && view.around) {
        const [before, after] = view.around(row);
        const bytes = encodedRows.get(row) ?? Buffer.from(row.json);
        encodedRows.set(row, bytes);
        this.#client.write(frames.splice(0));
        this.#client.writePieces([before, bytes, after]);
        this.#sequence = row.sequence;
        break;
      }
      const counted = frames.length;
      if (row.type === "conversation_replaced" && row.sequence > this.subscription.snapshotSequence)
        this.#replace(row, frames);
      view.render(row, frames);
      this.#sequence = row.sequence;
      for (const frame of frames.slice(counted)) outputChars += frame.length;
      if (outputChars > MAX_PAGE_OUTPUT_CHARS) break;
    }
    view.flush(frames);
    const behind = this.#sequence < session.head.sequence;
    if (!behind && session.model.record.phase.state === "closed") {
      this.#close(frames);
      return;
    }
    this.#client.write(frames);
    this.#wake(this.#sequence);
    if (behind) this.#client.pumpSoon();
  }

  /** Resolves once all that is in the log now has been written to the socket, or the feed has ended. */
  caughtUp(): Promise<void> {
    const { sequence } = this.subscription.session.head;
    if (this.#ended || this.#sequence >= sequence) return Promise.resolve();
    return new Promise((resolve) => this.#waiters.push({ sequence, resolve }));
  }

  end(): void {
    this.#ended = true;
    this.#unwatch();
    this.#wake(Number.POSITIVE_INFINITY);
  }

  #wake(sent: number): void {
    if (this.#waiters.length === 0) return;
    for (const waiter of this.#waiters) if (waiter.sequence <= sent) waiter.resolve();
    this.#waiters = this.#waiters.filter((waiter) => waiter.sequence > sent);
  }

  #close(frames: string[]): void {
    const { id, model } = this.subscription.session;
    const reason = model.record.phase.state === "closed" ? model.record.phase.reason : "killed";
    this.#client.write([...frames, JSON.stringify({ type: "session_closed", activeSessionId: id, reason })]);
    this.#client.detach(id);
  }

  /** The snapshot is of the conversation as it began, which is where this feed stands. */
  #replace(row: LogRow, frames: string[]): void {
    const { session, view, capabilities } = this.subscription;
    const { sessionId } = readEvent(row) as { sessionId: string };
    const conversation = { id: sessionId, generation: row.generation, prompted: false };
    const model: StoredSession = { ...session.model, record: { ...session.model.record, conversation }, prompts: [] };
    view.flush(frames);
    const cursor = view.beginAt({ generation: row.generation, sequence: row.sequence - 1 });
    const snapshot = snapshotOf(model, cursor, { messages: [] });
    if (capabilities.has(CORRELATED_PROMPT_LIFECYCLE)) snapshot.promptLifecycles = { records: [], expired: [] };
    const chunked = capabilities.has("chunked_snapshot");
    const frame = { type: "session_replaced", activeSessionId: session.id, state: snapshot.state, messages: [] };
    const meta: unknown = JSON.parse(metaJson(session.id, cursor, row.at));
    frames.push(JSON.stringify({ ...frame, ...(chunked && { snapshotFollows: true }), meta }));
    if (chunked) frames.push(...snapshotFrames<string>(snapshot, [], mintId(), "replacement").flat());
  }
}
