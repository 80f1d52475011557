import { DaemonClientError, DaemonCommandError, HoldfastError } from "@holdfast/daemon-client";
import {
  ACP_UPDATES,
  isDaemonErrorCode,
  isRecord,
  type LaunchEnv,
  type LogEvent,
  type LogRecord,
  type PermissionRequest,
  type PromptLifecycle,
} from "@holdfast/protocol";
import { type ConnectionEvent, DaemonAgentConnection, DaemonAgentConnectionError } from "../connection/index.js";
import type { Channel } from "./channel.js";
import { Notifier } from "./notifier.js";
import { launchEnvOf } from "./target.js";
import { type MessageHistory, Translator } from "./translator.js";
import type { LogEntry } from "./turn-types.js";

/** What happens on an attachment, with every daemon's events in the log's shape. */
export type AttachmentEvent =
  | { type: "logged"; record: LogRecord }
  | { type: "translated"; record: LogEntry }
  | { type: "lifecycle"; lifecycle: PromptLifecycle }
  /** The transport was lost, and the connection is looking for the next. */
  | { type: "interrupted" }
  /** Events may have been missed. */
  | { type: "resynced" }
  | { type: "ended"; error: HoldfastError };

/** A session's own socket and connection. */
export class Attachment {
  readonly connection: DaemonAgentConnection;
  /** Why no more events come. */
  end: HoldfastError | undefined;
  eventCount = 0;
  readonly #listeners = new Set<(event: AttachmentEvent) => void>();
  readonly #translator = new Translator();
  readonly #statusNotifier = new Notifier();
  #reconnecting = false;

  /** `control` is the client's socket: for what needs no attachment, and must not wait behind its events. */
  constructor(
    readonly channel: Channel,
    readonly control: Channel,
    activeSessionId: string,
    ownedSession: boolean,
    overlay: LaunchEnv = {},
  ) {
    this.connection = new DaemonAgentConnection(channel.client, activeSessionId, {
      acpUpdates: true,
      ownedSession,
      launchEnv: { ...launchEnvOf(channel.target), ...overlay },
      reconnectTimeoutMs: channel.target.bridge?.reconnectTimeoutMs,
      recoverDaemon: () => channel.revive(),
    });
    this.connection.subscribe((event) => this.#onEvent(event));
  }

  get activeSessionId(): string {
    return this.connection.activeSessionId;
  }

  proves(capability: string): boolean {
    return this.connection.supportsNegotiatedCapability(capability);
  }

  /** Resolves once it is attached, which after a loss means that the proof was made anew. */
  async ready(): Promise<void> {
    while (this.#reconnecting && !this.end) await this.#statusNotifier.wait();
    if (this.end) throw this.end;
  }

  listen(listener: (event: AttachmentEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Emits what a session's messages hold beyond the v7 events so far. */
  catchUp(history: MessageHistory): void {
    for (const event of this.#translator.catchUp(history)) this.#emit({ type: "translated", record: { event } });
  }

  /** Detaches, or ends an owned session, and closes the socket. */
  async dispose(): Promise<void> {
    this.#finish(new DaemonAgentConnectionError("connection_disposed"));
    await this.connection.dispose();
    this.channel.close();
  }

  #onEvent(received: ConnectionEvent): void {
    if (received.type === "session_event" || received.type === "extension_ui_request") {
      const correlationId = received.attribution?.scope === "prompt" ? received.attribution.correlationId : undefined;
      if (received.type === "extension_ui_request") this.#onQuestion(received.request.payload, correlationId);
      else this.#onSessionEvent(received, correlationId);
    } else if (received.type === "prompt_lifecycle") {
      this.#emit({ type: "lifecycle", lifecycle: received.lifecycle });
    } else if (received.type === "session_resynced") {
      this.#emit({ type: "resynced" });
      this.catchUp({ ...received.snapshot, isStreaming: received.snapshot.state.isStreaming });
    } else if (received.type === "session_replaced") {
      this.#emit({ type: "resynced" });
    } else if (received.type === "connection_status") {
      this.#reconnecting = received.status === "reconnecting";
      if (this.#reconnecting) this.#emit({ type: "interrupted" });
      this.#statusNotifier.notify();
    } else if (received.type === "closed") {
      const { code, error } = received;
      this.#finish(isDaemonErrorCode(code) ? new DaemonCommandError({ code }) : new HoldfastError(code, error));
    }
  }

  #onSessionEvent(received: ConnectionEvent & { type: "session_event" }, correlationId: string | undefined): void {
    const { cursor, emittedAt: at = "" } = received;
    if (!this.proves(ACP_UPDATES)) {
      for (const event of this.#translator.translate(received.event)) {
        this.#emit({ type: "translated", record: { event, correlationId } });
      }
    } else if (cursor && isWellFormed(received.event)) {
      this.#emit({ type: "logged", record: { cursor, at, correlationId, event: received.event as LogEvent } });
    } else {
      this.#finish(new DaemonClientError("invalid_daemon_frame"));
    }
  }

  /** A Holdfast daemon puts the permission request inside. Other questions are for a client that has a user. */
  #onQuestion({ request }: Record<string, unknown>, correlationId: string | undefined): void {
    if (!isRecord(request) || typeof request.requestId !== "string") return;
    const event = {
      type: "permission_requested",
      request: request as unknown as PermissionRequest,
      open: true,
    } as const;
    this.#emit({ type: "translated", record: { event, correlationId } });
  }

  #finish(error: HoldfastError): void {
    if (this.end) return;
    this.#emit({ type: "ended", error });
    this.end = error;
    this.#statusNotifier.notify();
  }

  #emit(event: AttachmentEvent): void {
    if (this.end) return;
    this.eventCount++;
    for (const listener of this.#listeners) listener(event);
  }
}

/** Checks the parts of a log's event that this layer reads. */
function isWellFormed({ type, updates, outcome, request }: Record<string, unknown>): boolean {
  if (type === "acp_updates") return Array.isArray(updates) && updates.every(isRecord);
  if (type === "turn_ended") return isRecord(outcome);
  return type !== "permission_requested" || isRecord(request);
}
