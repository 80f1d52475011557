import { PylonError, toPylonError } from "../session/errors.js";
import { dial } from "../session/link.js";
import { Session } from "../session/session.js";
import type { PylonEvent } from "../session/types.js";
import { fieldsOf, withToolUpdate } from "./agent-content.js";
import type { Daemon } from "./daemon.js";
import { launchEnvOf } from "./launch.js";
import { LogHistory } from "./log-history.js";
import { MessageHistory } from "./message-history.js";
import { PendingPrompts } from "./pending.js";
import { Repeater } from "./repeater.js";
import type { ConsoleOptions } from "./start.js";
import { Transcript } from "./transcript.js";
import type { RoomState } from "./wire.js";

/** With an index, that row has changed. */
export type RoomListener = (index?: number) => void;

/** One session as all pages see it: one attachment, one transcript and one queue of prompts. */
export class Room {
  readonly id: string;
  readonly listeners: Set<RoomListener> = new Set();
  readonly transcript: Transcript = new Transcript((index) => this.#tell(index));
  readonly pending: PendingPrompts = new PendingPrompts(() => this.#tell());
  /** The transcript has reached the present at least once. */
  isLoaded = false;
  readonly #daemon: Daemon;
  readonly #options: ConsoleOptions;
  readonly #attacher = new Repeater(() => this.#attach());
  readonly #reader = new Repeater(() => this.#readLog());
  readonly #unwatch: () => void;
  #history: LogHistory | MessageHistory | undefined;
  #session: Session | undefined;
  #problem: string | undefined;
  #readProblem: string | undefined;
  #isClosed = false;

  constructor(id: string, daemon: Daemon, options: ConsoleOptions) {
    this.id = id;
    this.#daemon = daemon;
    this.#options = options;
    this.#unwatch = daemon.watch(() => {
      if (daemon.state.status === "connected") {
        this.#chooseHistory();
        void this.#reader.run();
        void this.#attacher.run();
      }
      this.#tell();
    });
  }

  get state(): RoomState {
    const session = this.#session;
    // Without the log, only the list says that another client has answered.
    const open = this.#history instanceof MessageHistory ? this.#daemon.statusOf(this.id)?.permissions : undefined;
    const questions = (session?.permissions ?? [])
      .filter(({ request }) => !open || open.some(({ requestId }) => requestId === request?.requestId))
      .map((question) => {
        const call = question.request && !question.request.form ? fieldsOf(question.request.toolCall) : undefined;
        return { ...question, tool: call && withToolUpdate(this.transcript.tool(call.toolCallId), call) };
      });
    const mode = session?.status === "connected" ? session.mode : null;
    return { mode, problem: this.#problem, readProblem: this.#readProblem, questions, pending: this.pending.list() };
  }

  async attached(): Promise<Session> {
    this.#chooseHistory();
    await this.#attacher.run();
    if (this.#session && this.#session.status !== "closed") return this.#session;
    throw new PylonError("not_attached", this.#problem ?? "The session is closed, or its daemon is not connected.");
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#unwatch();
    await this.#attacher.run();
    await this.#session?.dispose();
  }

  /** An upgrade or a rollback can put another kind of daemon behind the socket. */
  #chooseHistory(): void {
    if (this.#daemon.state.status !== "connected") return;
    const hasLog = this.#daemon.offers("acp_updates_v1");
    if (this.#history && this.#history instanceof LogHistory === hasLog) return;
    this.isLoaded = false;
    this.#readProblem = undefined;
    this.transcript.clear();
    if (this.#history && !hasLog) void this.#session?.dispose();
    this.#history = hasLog
      ? new LogHistory(this.#daemon, this.id, this.transcript)
      : new MessageHistory(this.transcript);
  }

  async #readLog(): Promise<void> {
    const history = this.#history;
    if (!(history instanceof LogHistory)) return;
    try {
      await history.readOn(() => !this.#isClosed && history === this.#history);
      this.isLoaded = true;
      this.#readProblem = undefined;
    } catch (error) {
      // The page tells of a daemon that is away already.
      this.#readProblem = this.#daemon.state.status === "connected" ? toPylonError(error).message : undefined;
    }
    this.#tell();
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
    this.isLoaded ||= this.#history instanceof MessageHistory;
    this.#tell();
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
      listener: (event) => this.#hear(event),
      onSnapshot: (snapshot) => this.#history instanceof MessageHistory && this.#history.takeSnapshot(snapshot),
    }).catch((error: unknown) => {
      client.close();
      throw error;
    });
  }

  readonly #noteProblem = (error: unknown): undefined => {
    const { code, message } = toPylonError(error);
    this.#problem = code === "unknown_session" ? "Another program owns this session, so it can only be read." : message;
  };

  #hear(event: PylonEvent): void {
    if (this.#history instanceof MessageHistory) this.#history.hear(event, () => this.#session?.messages());
    else void this.#reader.run();
    if (event.type === "update") return;
    if (event.type === "turn_started" && event.promptId) this.pending.started(event.promptId);
    void this.#daemon.refresh();
    this.#tell();
  }

  #tell(index?: number): void {
    for (const listener of this.listeners) listener(index);
  }
}
