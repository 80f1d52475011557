import { PylonError, toPylonError } from "../session/errors.js";
import { dial } from "../session/link.js";
import { Session } from "../session/session.js";
import type { PylonEvent } from "../session/types.js";
import { CoalescingTask } from "./coalescing-task.js";
import type { Daemon } from "./daemon.js";
import { launchEnvOf } from "./launch.js";
import { LogTranscript } from "./log-transcript.js";
import { MessageTranscript } from "./message-transcript.js";
import { renderOpenQuestion } from "./open-question.js";
import { PendingPrompts } from "./pending.js";
import type { RowList } from "./row-list.js";
import type { ConsoleOptions } from "./start.js";
import type { RoomState, Row } from "./wire.js";

/** With a row, that one has changed. */
export type RoomListener = (row?: Row) => void;

/** One session as all pages see it: one attachment, one transcript and one queue of prompts. */
export class Room {
  readonly id: string;
  readonly listeners: Set<RoomListener> = new Set();
  readonly pending: PendingPrompts = new PendingPrompts(() => this.#notify());
  readonly #daemon: Daemon;
  readonly #options: ConsoleOptions;
  readonly #attacher = new CoalescingTask(() => this.#attach());
  readonly #unwatch: () => void;
  #transcript: LogTranscript | MessageTranscript | undefined;
  #session: Session | undefined;
  #problem: string | undefined;
  #isClosed = false;

  constructor(id: string, daemon: Daemon, options: ConsoleOptions) {
    this.id = id;
    this.#daemon = daemon;
    this.#options = options;
    this.#unwatch = daemon.watch(() => {
      if (daemon.state.status === "connected") {
        this.#chooseTranscript();
        this.#log?.refresh();
        void this.#attacher.run();
      } else this.#log?.stop();
      this.#notify();
    });
  }

  get state(): RoomState {
    const session = this.#session;
    // Without the log, only the list says that another client has answered.
    const open =
      this.#transcript instanceof MessageTranscript ? this.#daemon.statusOf(this.id)?.permissions : undefined;
    const readProblem = this.#log?.problem;
    // A question waits for the transcript, which may know more of its tool.
    const questions = (this.#transcript?.isLoaded || readProblem ? (session?.permissions ?? []) : [])
      .filter(({ request }) => !open || open.some(({ requestId }) => requestId === request?.requestId))
      .map((permission) => renderOpenQuestion(permission, this.#transcript?.rows));
    const mode = session?.status === "connected" ? session.mode : null;
    return { mode, problem: this.#problem, readProblem, questions, pending: this.pending.list() };
  }

  get #log(): LogTranscript | undefined {
    return this.#transcript instanceof LogTranscript ? this.#transcript : undefined;
  }

  /** The rows that are loaded, once the latest are. If they are fewer than `count`, earlier ones are loaded too. */
  latestRows(count: number): { list: RowList; hasEarlier: boolean } | undefined {
    this.#log?.want(count);
    return this.#transcript?.isLoaded
      ? { list: this.#transcript.rows.list, hasEarlier: this.#transcript.hasEarlier }
      : undefined;
  }

  async attached(): Promise<Session> {
    this.#chooseTranscript();
    await this.#attacher.run();
    if (this.#session && this.#session.status !== "closed") return this.#session;
    throw new PylonError("not_attached", this.#problem ?? "The session is closed, or its daemon is not connected.");
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#unwatch();
    this.#log?.stop();
    await this.#attacher.run();
    await this.#session?.dispose();
  }

  /** An upgrade or a rollback can put another kind of daemon behind the socket. */
  #chooseTranscript(): void {
    if (this.#daemon.state.status !== "connected") return;
    const hasLog = this.#daemon.offers("acp_updates_v1");
    if (this.#transcript && this.#transcript instanceof LogTranscript === hasLog) return;
    this.#log?.stop();
    if (this.#transcript && !hasLog) void this.#session?.dispose();
    const onChange = (row?: Row): void => this.#notify(row);
    this.#transcript = hasLog ? new LogTranscript(this.#daemon, this.id, onChange) : new MessageTranscript(onChange);
  }

  async #attach(): Promise<void> {
    const daemon = this.#daemon;
    if (this.#isClosed || daemon.state.status !== "connected") return;
    // A config that was put right gives a new environment, which only a new attachment can carry.
    if (this.#session && this.#session.status !== "closed" && !(this.#problem && (await this.#canLaunch()))) return;
    await this.#session?.dispose();
    this.#problem = undefined;
    const state = daemon.cards.find(({ id }) => id === this.id)?.state;
    if (state !== undefined && state !== "closed" && state !== "external")
      this.#session = await this.#openSession().catch(this.#noteProblem);
    if (this.#transcript instanceof MessageTranscript) this.#transcript.isLoaded = true;
    this.#notify();
  }

  #canLaunch(): Promise<boolean> {
    return launchEnvOf(this.#options, this.#daemon.statusOf(this.id)).then(
      () => !this.pending.isBusy,
      () => false,
    );
  }

  async #openSession(): Promise<Session> {
    const { socketPath } = this.#daemon;
    const env = await launchEnvOf(this.#options, this.#daemon.statusOf(this.id)).catch(this.#noteProblem);
    const client = await dial(socketPath);
    return Session.attach(client, this.id, {
      socketPath,
      env,
      listener: (event) => this.#onEvent(event),
      onSnapshot: (snapshot) => this.#transcript instanceof MessageTranscript && this.#transcript.onSnapshot(snapshot),
    }).catch((error: unknown) => {
      client.close();
      throw error;
    });
  }

  readonly #noteProblem = (error: unknown): undefined => {
    const { code, message } = toPylonError(error);
    this.#problem = code === "unknown_session" ? "Another program owns this session, so it can only be read." : message;
  };

  #onEvent(event: PylonEvent): void {
    if (this.#transcript instanceof MessageTranscript) this.#transcript.onEvent(event, () => this.#session?.messages());
    else if (!this.#isClosed && this.#daemon.state.status === "connected") this.#log?.refresh();
    if (event.type === "update") return;
    if (event.type === "turn_started" && event.promptId) this.pending.started(event.promptId);
    void this.#daemon.refresh();
    this.#notify();
  }

  #notify(row?: Row): void {
    for (const listener of this.listeners) listener(row);
  }
}
