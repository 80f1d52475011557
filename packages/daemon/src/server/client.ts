import { setMaxListeners } from "node:events";
import type { Socket } from "node:net";
import { FrameSplitter, type LaunchEnv, MAX_COMMAND_FRAME_BYTES } from "@holdfast/protocol";
import { StoreError, StoreReadError } from "@holdfast/store";
import { report } from "../report.js";
import { Feed, type Subscription } from "./feed.js";

/** Past this much unsent output, a client's feeds wait for it. */
const BACKED_UP_BYTES = 64 * 1024;
/** Past this much, or this many commands without an answer, its commands are not read either. */
const STALLED_BYTES = 16 * 1024 * 1024;
const MAX_PENDING_COMMANDS = 4096;

export interface ClientHandlers {
  /** Resolves when the frame has been answered. */
  onFrame(client: Client, json: string): Promise<void>;
  onOversize(client: Client): void;
  onStoreError(error: StoreError): void;
}

/** One socket and its attachments. */
export class Client {
  /** The latest environment that this socket sent. */
  launchEnv: LaunchEnv | undefined;
  /** The envelope client ids that it has used. */
  readonly clientIds: Set<string> = new Set();
  readonly closed: AbortSignal;
  readonly #socket: Socket;
  readonly #handlers: ClientHandlers;
  readonly #feeds = new Map<string, Feed>();
  #attachments: Promise<unknown> = Promise.resolve();
  #pendingCommands = 0;
  #pumpScheduled = false;

  constructor(socket: Socket, handlers: ClientHandlers) {
    this.#socket = socket;
    this.#handlers = handlers;
    const closing = new AbortController();
    this.closed = closing.signal;
    setMaxListeners(0, this.closed);

    const splitter = new FrameSplitter(MAX_COMMAND_FRAME_BYTES, {
      onFrame: (json) => {
        this.#pendingCommands++;
        void handlers.onFrame(this, json).then(() => {
          this.#pendingCommands--;
          this.#paceReading();
        });
      },
      onOversize: () => handlers.onOversize(this),
    });
    socket.on("data", (chunk: Buffer) => {
      splitter.push(chunk);
      this.#paceReading();
    });
    socket.on("drain", () => {
      this.#paceReading();
      this.pumpSoon();
    });
    socket.on("error", () => socket.destroy());
    socket.on("close", () => {
      this.detachAll();
      closing.abort();
    });
  }

  get isBackedUp(): boolean {
    return this.#socket.writableLength > BACKED_UP_BYTES;
  }

  get attachedSessionIds(): string[] {
    return [...this.#feeds.keys()];
  }

  feedOf(sessionId: string): Feed | undefined {
    return this.#feeds.get(sessionId);
  }

  /** Writes frames that are already JSON. */
  write(frames: readonly string[]): void {
    if (!this.#socket.writable) return;
    // Small frames share a write, but all of them together may be more than one string can hold.
    let text = "";
    for (const frame of frames) {
      text += `${frame}\n`;
      if (text.length < BACKED_UP_BYTES) continue;
      this.#socket.write(text);
      text = "";
    }
    if (text !== "") this.#socket.write(text);
  }

  /** Writes one frame without joining its pieces. */
  writePieces(pieces: readonly (string | Buffer)[]): void {
    if (!this.#socket.writable) return;
    this.#socket.cork();
    for (const piece of [...pieces, "\n"]) this.#socket.write(piece);
    this.#socket.uncork();
  }

  send(frame: object): void {
    this.write([JSON.stringify(frame)]);
  }

  /** Runs changes to the attachments one after another, in the order of their commands. */
  inOrder<Result>(change: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#attachments.then(change);
    this.#attachments = result.catch(() => {});
    return result;
  }

  attach(subscription: Subscription): void {
    if (!this.#socket.writable) return;
    const feed = new Feed(this, subscription);
    this.#feeds.set(subscription.session.id, feed);
    feed.pump();
  }

  detach(sessionId: string): boolean {
    this.#feeds.get(sessionId)?.end();
    return this.#feeds.delete(sessionId);
  }

  detachAll(): void {
    for (const sessionId of this.attachedSessionIds) this.detach(sessionId);
  }

  /** Goes on with the feeds once other sockets have had their turn. */
  pumpSoon(): void {
    if (this.#pumpScheduled) return;
    this.#pumpScheduled = true;
    setImmediate(() => {
      this.#pumpScheduled = false;
      for (const feed of this.#feeds.values()) feed.pump();
    });
  }

  /** A feed cannot go on past a gap, so its socket ends. */
  failFeed(error: unknown): void {
    this.detachAll();
    if (error instanceof StoreReadError) {
      report(`Could not read a client's events from the store: ${error.message}`);
      // A client that saw only its socket close would come back for the same page, again and again.
      this.send({ type: "daemon_closing", reason: "shutdown", errorInfo: { code: "store_unreadable" } });
      this.#socket.destroySoon();
    } else if (error instanceof StoreError) this.#handlers.onStoreError(error);
    else {
      report("Could not send a client its events", error);
      this.#socket.destroy();
    }
  }

  /** Closes the socket once its output is sent, or after `graceMs`. */
  end(graceMs: number): Promise<void> {
    return new Promise((resolve) => {
      if (this.closed.aborted) return resolve();
      const deadline = setTimeout(() => this.#socket.destroy(), graceMs);
      this.closed.addEventListener("abort", () => resolve(clearTimeout(deadline)));
      this.#socket.destroySoon();
    });
  }

  #paceReading(): void {
    if (this.#pendingCommands >= MAX_PENDING_COMMANDS || this.#socket.writableLength > STALLED_BYTES)
      this.#socket.pause();
    else if (this.#socket.isPaused()) this.#socket.resume();
  }
}
