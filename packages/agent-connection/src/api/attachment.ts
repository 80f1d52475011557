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
import { Bell } from "./backlog.js";
import type { Channel } from "./channel.js";
import { type Transcript, Translator } from "./translator.js";
import type { LogEntry } from "./turn-types.js";

/** What happens on an attachment, with every daemon's events in the log's shape. */
export type News =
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
  /** Why no more news comes. */
  end: HoldfastError | undefined;
  newsCount = 0;
  readonly #listeners = new Set<(news: News) => void>();
  readonly #translator = new Translator();
  readonly #statusBell = new Bell();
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
      launchEnv: { ...channel.target.env, ...overlay },
      reconnectTimeoutMs: channel.target.bridge?.reconnectTimeoutMs,
      recoverDaemon: () => channel.revive(),
    });
    this.connection.subscribe((event) => this.#hear(event));
  }

  get activeSessionId(): string {
    return this.connection.activeSessionId;
  }

  proves(capability: string): boolean {
    return this.connection.supportsNegotiatedCapability(capability);
  }

  /** Resolves once it is attached, which after a loss means that the proof was made anew. */
  async ready(): Promise<void> {
    while (this.#reconnecting && !this.end) await this.#statusBell.wait();
    if (this.end) throw this.end;
  }

  listen(listener: (news: News) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Tells what a transcript holds beyond the v7 events so far. */
  catchUp(transcript: Transcript): void {
    for (const event of this.#translator.catchUp(transcript)) this.#tell({ type: "translated", record: { event } });
  }

  /** Detaches, or ends an owned session, and closes the socket. */
  async dispose(): Promise<void> {
    this.#finish(new DaemonAgentConnectionError("connection_disposed"));
    await this.connection.dispose();
    this.channel.close();
  }

  #hear(heard: ConnectionEvent): void {
    if (heard.type === "session_event" || heard.type === "extension_ui_request") {
      const correlationId = heard.attribution?.scope === "prompt" ? heard.attribution.correlationId : undefined;
      if (heard.type === "extension_ui_request") this.#hearQuestion(heard.request.payload, correlationId);
      else this.#hearEvent(heard, correlationId);
    } else if (heard.type === "prompt_lifecycle") {
      this.#tell({ type: "lifecycle", lifecycle: heard.lifecycle });
    } else if (heard.type === "session_resynced") {
      this.#tell({ type: "resynced" });
      this.catchUp({ ...heard.snapshot, isStreaming: heard.snapshot.state.isStreaming });
    } else if (heard.type === "session_replaced") {
      this.#tell({ type: "resynced" });
    } else if (heard.type === "connection_status") {
      this.#reconnecting = heard.status === "reconnecting";
      if (this.#reconnecting) this.#tell({ type: "interrupted" });
      this.#statusBell.ring();
    } else if (heard.type === "closed") {
      const { code, error } = heard;
      this.#finish(isDaemonErrorCode(code) ? new DaemonCommandError({ code }) : new HoldfastError(code, error));
    }
  }

  #hearEvent(heard: ConnectionEvent & { type: "session_event" }, correlationId: string | undefined): void {
    const { cursor, emittedAt: at = "" } = heard;
    if (!this.proves(ACP_UPDATES)) {
      for (const event of this.#translator.translate(heard.event)) {
        this.#tell({ type: "translated", record: { event, correlationId } });
      }
    } else if (cursor && isWellFormed(heard.event)) {
      this.#tell({ type: "logged", record: { cursor, at, correlationId, event: heard.event as LogEvent } });
    } else {
      this.#finish(new DaemonClientError("invalid_daemon_frame"));
    }
  }

  /** A Holdfast daemon puts the permission request inside. Other questions are for a client that has a user. */
  #hearQuestion({ request }: Record<string, unknown>, correlationId: string | undefined): void {
    if (!isRecord(request) || typeof request.requestId !== "string") return;
    const event = {
      type: "permission_requested",
      request: request as unknown as PermissionRequest,
      open: true,
    } as const;
    this.#tell({ type: "translated", record: { event, correlationId } });
  }

  #finish(error: HoldfastError): void {
    if (this.end) return;
    this.#tell({ type: "ended", error });
    this.end = error;
    this.#statusBell.ring();
  }

  #tell(news: News): void {
    if (this.end) return;
    this.newsCount++;
    for (const listener of this.#listeners) listener(news);
  }
}

/** Checks the parts of a log's event that this layer reads. */
function isWellFormed({ type, updates, outcome, request }: Record<string, unknown>): boolean {
  if (type === "acp_updates") return Array.isArray(updates) && updates.every(isRecord);
  if (type === "turn_ended") return isRecord(outcome);
  return type !== "permission_requested" || isRecord(request);
}
