import { setTimeout as sleep } from "node:timers/promises";
import * as sdk from "@holdfast/agent-connection";
import { hasSdkFeature } from "@holdfast/sdk-features";
import { dataOf, PylonError } from "../session/errors.js";
import { dial, NO_TIMEOUT_MS } from "../session/link.js";
import { canProve } from "../session/mode.js";
import { featuresOf } from "./features.js";
import { FeedList } from "./feed-list.js";
import type { ListSource } from "./list-source.js";
import { toPageError } from "./page-words.js";
import { PolledList } from "./polled-list.js";
import { SessionList } from "./session-list.js";
import type { Card, DaemonState, Feature } from "./wire.js";

const REDIAL_MS = 200;
const FAILED_START_PAUSE_MS = 5000;

/** The console's own socket to the daemon, and what it last said of its sessions. No command is sent twice. */
export class Daemon {
  readonly socketPath: string;
  readonly #start: (() => Promise<unknown>) | undefined;
  readonly #listeners = new Set<() => void>();
  readonly #sessions = new SessionList();
  #source: ListSource | undefined;
  #client: sdk.DaemonClient | undefined;
  #transcriptClient: Promise<sdk.HoldfastClient> | undefined;
  #status: DaemonState["status"] | "closed" = "reconnecting";
  #problem: string | undefined;

  constructor(socketPath: string, start: (() => Promise<unknown>) | undefined) {
    this.socketPath = socketPath;
    this.#start = start;
  }

  /** Every session that is not closed, and some or all of the others. */
  get cards(): Card[] {
    return this.#sessions.cards;
  }

  get hasAllCards(): boolean {
    return this.#sessions.isComplete;
  }

  get state(): DaemonState {
    return {
      status: this.#status === "closed" ? "stopped" : this.#status,
      problem: this.#problem,
      canStart: this.#start !== undefined,
      hasLog: this.offers("acp_updates_v1"),
      canHandOver: this.offers("episodes_v1"),
      features: featuresOf((capability) => this.offers(capability)),
    };
  }

  /** Prime's SDK throws on a command that it does not know, so an offer counts only with an SDK that has the token. */
  offers(capability: string): boolean {
    return canProve() && this.#client?.supportsServerCapability(capability) === true;
  }

  cardOf(sessionId: string): Card | undefined {
    return this.#sessions.cardOf(sessionId);
  }

  statusOf(sessionId: string): sdk.SessionStatus | undefined {
    return this.#sessions.statusOf(sessionId);
  }

  /** Calls `listener` after each reading of the list, and each change of the connection. */
  watch(listener: () => void): () => void {
    this.#listeners.add(listener);
    void this.refresh();
    return () => void this.#listeners.delete(listener);
  }

  /** Resolves once the list is newer than this call, or could not be read. */
  async refresh(): Promise<void> {
    await this.#source?.refresh();
  }

  /** The same for one session, which joins `cards` however old it is. */
  async read(idOrName: string): Promise<Card | undefined> {
    await this.#source?.read(idOrName);
    return this.cardOf(idOrName) ?? this.cards.find(({ name }) => name === idOrName);
  }

  async readAll(): Promise<void> {
    if (!this.hasAllCards) await this.#source?.complete();
  }

  async call<Type extends string>(command: sdk.CommandOf<Type>): Promise<sdk.ResultOf<Type>> {
    if (!this.#client) throw new PylonError("daemon_not_running", "The daemon is not connected, so nothing was done.");
    return dataOf(this.#client.request(command, NO_TIMEOUT_MS));
  }

  /** The SDK's own client, if this SDK reads transcripts. It lasts as long as the console's socket. */
  transcriptClient(): Promise<sdk.HoldfastClient> | undefined {
    if (!hasSdkFeature(sdk, "session_transcripts_v1")) return undefined;
    if (!this.#client || this.#status === "closed")
      throw new PylonError("daemon_not_running", "The daemon is not connected.");
    this.#transcriptClient ??= sdk.connect({ socketPath: this.socketPath }).catch((error: unknown) => {
      this.#transcriptClient = undefined;
      throw error;
    });
    return this.#transcriptClient;
  }

  /** The SDK's own client, for a feature that is proved. A page can be behind, and ask for one that a rollback took. */
  async clientFor(feature: Feature): Promise<sdk.HoldfastClient> {
    const client = this.transcriptClient();
    if (client && this.state.features.includes(feature)) return client;
    throw new PylonError("capability_not_offered", "This daemon or SDK is too old for that, so nothing was done.");
  }

  /** The first connection, which fails if there is no daemon. Later ones are made unasked. */
  async open(): Promise<void> {
    await this.#start?.();
    await this.#connect();
  }

  async start(): Promise<void> {
    if (!this.#start) throw new PylonError("usage", "This console starts no daemon. Run: holdfast daemon start");
    await this.#start();
  }

  close(): void {
    this.#status = "closed";
    this.#source?.stop();
    this.#client?.close();
    this.#disposeTranscriptClient();
  }

  #disposeTranscriptClient(): void {
    this.#transcriptClient?.then((client) => client.dispose()).catch(() => {});
    this.#transcriptClient = undefined;
  }

  async #connect(): Promise<void> {
    const client = await dial(this.socketPath);
    if (this.#status === "closed") return client.close();
    let wasStopped = false;
    client.onMessage((frame) => {
      wasStopped ||= frame.type === "daemon_closing" && frame.reason === "shutdown";
    });
    client.onClose(() => {
      if (this.#client !== client || this.#status === "closed") return;
      this.#client = undefined;
      this.#source?.stop();
      client.close();
      this.#status = wasStopped ? "stopped" : "reconnecting";
      this.#notify();
      this.#disposeTranscriptClient();
      void this.#reconnect();
    });
    this.#client = client;
    this.#status = "connected";
    this.#problem = undefined;
    const host = { isWatched: () => this.#listeners.size > 0, onRead: () => this.#notify() };
    this.#source = this.state.features.includes("overview")
      ? new FeedList(() => this.clientFor("overview"), this.#sessions, host)
      : new PolledList(this, this.#sessions, host);
    await this.refresh();
  }

  /** A daemon that was stopped on purpose is only waited for. */
  async #reconnect(): Promise<void> {
    let startAt = 0;
    while (!this.#client && this.#status !== "closed") {
      if (this.#status === "reconnecting" && Date.now() >= startAt) {
        await this.#start?.().catch((error: unknown) => {
          this.#problem = toPageError(error).message;
          startAt = Date.now() + FAILED_START_PAUSE_MS;
          this.#notify();
        });
      }
      await this.#connect().catch(() => sleep(REDIAL_MS));
    }
  }

  #notify(): void {
    for (const listener of [...this.#listeners]) listener();
  }
}
