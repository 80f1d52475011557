import type { Daemon } from "./daemon.js";
import type { Driver, DriverHost } from "./driver.js";
import { FallbackDriver } from "./fallback-driver.js";
import { LogTranscript } from "./log-transcript.js";
import { MessageTranscript } from "./message-transcript.js";
import { renderOpenQuestion } from "./open-question.js";
import { pageWords } from "./page-words.js";
import { PendingPrompts } from "./pending.js";
import type { RowList } from "./row-list.js";
import { SdkDriver } from "./sdk-driver.js";
import type { ConsoleOptions } from "./start.js";
import type { RoomState, Row } from "./wire.js";

/** How soon a room looks again at what nothing would announce. */
const RECHECK_MS = 500;

/** With a row, that one has changed. */
export type RoomListener = (row?: Row) => void;

/** One session as all pages see it: one driver, one transcript and one queue of prompts. */
export class Room {
  readonly id: string;
  readonly listeners: Set<RoomListener> = new Set();
  readonly pending: PendingPrompts = new PendingPrompts(() => this.#notify());
  readonly #daemon: Daemon;
  readonly #host: DriverHost;
  readonly #unwatch: () => void;
  #driver: Driver;
  #transcript: LogTranscript | MessageTranscript | undefined;
  #recheck: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(id: string, daemon: Daemon, options: ConsoleOptions) {
    this.id = id;
    this.#daemon = daemon;
    this.#host = { id, daemon, options, pending: this.pending, onChange: () => this.#notify() };
    this.#driver = this.#newDriver();
    this.#unwatch = daemon.watch(() => this.#refresh());
    this.#refresh();
    void daemon.read(id);
  }

  get state(): RoomState {
    const { mode, problem, permissions, queue } = this.#driver;
    // Without the log, only the list says that another client has answered.
    const open = this.#messages && this.#daemon.statusOf(this.id)?.permissions;
    const readProblem = this.#log?.problem && pageWords(this.#log.problem);
    // A question waits for the transcript, which may know more of its tool.
    const questions = (this.#transcript?.isLoaded || readProblem ? permissions : [])
      .filter(({ request }) => !open || open.some(({ requestId }) => requestId === request?.requestId))
      .map((permission) => renderOpenQuestion(permission, this.#transcript?.rows));
    return { mode, problem, readProblem, questions, pending: this.pending.list(queue) };
  }

  get #log(): LogTranscript | undefined {
    return this.#transcript instanceof LogTranscript ? this.#transcript : undefined;
  }

  get #messages(): MessageTranscript | undefined {
    return this.#transcript instanceof MessageTranscript ? this.#transcript : undefined;
  }

  /** The rows that are loaded, once the latest are. If they are fewer than `count`, earlier ones are loaded too. */
  latestRows(count: number): { list: RowList; hasEarlier: boolean } | undefined {
    this.#log?.want(count);
    this.#planRecheck();
    return this.#transcript?.isLoaded
      ? { list: this.#transcript.rows.list, hasEarlier: this.#transcript.hasEarlier }
      : undefined;
  }

  async attached(): Promise<Driver> {
    this.#choose();
    const driver = this.#driver;
    await driver.ready();
    return driver;
  }

  /** Forgets a prompt that failed, or withdraws one that waits. */
  async drop(promptId: string): Promise<void> {
    if (!this.pending.forget(promptId)) await this.#driver.withdraw(promptId);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#unwatch();
    clearTimeout(this.#recheck);
    this.#log?.stop();
    await this.#driver.close();
  }

  #refresh(): void {
    this.#choose();
    if (this.#daemon.state.status === "connected") this.#log?.refresh();
    else this.#log?.stop();
    void this.#driver.refresh();
    this.#notify();
  }

  /** An upgrade or a rollback can put another kind of daemon behind the socket. */
  #choose(): void {
    const { status, hasLog, features } = this.#daemon.state;
    if (status !== "connected") return;
    const hasLostLog = this.#log !== undefined && !hasLog;
    if (hasLostLog || features.includes("overview") !== this.#driver instanceof SdkDriver) {
      void this.#driver.close();
      this.#driver = this.#newDriver();
    }
    if (this.#transcript && this.#transcript instanceof LogTranscript === hasLog) return;
    this.#log?.stop();
    const onChange = (row?: Row): void => this.#notify(row);
    this.#transcript = hasLog ? new LogTranscript(this.#daemon, this.id, onChange) : new MessageTranscript(onChange);
  }

  #newDriver(): Driver {
    if (this.#daemon.state.features.includes("overview")) return new SdkDriver(this.#host);
    return new FallbackDriver(this.#host, {
      onSnapshot: (snapshot) => this.#messages?.onSnapshot(snapshot),
      onEvent: (event, session) => {
        this.#messages?.onEvent(event, () => session?.messages());
        if (this.#daemon.state.status === "connected") this.#log?.refresh();
      },
      onSettled: () => {
        if (this.#messages) this.#messages.isLoaded = true;
      },
    });
  }

  /** The feed tells of no end to a problem, and of no update in a turn of a session that takes no attachment. */
  #planRecheck(): void {
    const status = this.#daemon.statusOf(this.id);
    if (this.#recheck || this.#isClosed || !status || !(this.#driver instanceof SdkDriver)) return;
    const { state, clientOwned, lastOutputAt, lastTurn } = status;
    const isInHiddenTurn =
      state === "external" ? (lastOutputAt ?? "") > (lastTurn?.endedAt ?? "") : clientOwned && state === "busy";
    if (!isInHiddenTurn && !this.#log?.problem && !(this.#driver.problem && !clientOwned)) return;
    this.#recheck = setTimeout(() => {
      this.#recheck = undefined;
      this.#refresh();
    }, RECHECK_MS);
  }

  #notify(row?: Row): void {
    for (const listener of this.listeners) listener(row);
  }
}
