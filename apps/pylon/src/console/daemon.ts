import { setTimeout as sleep } from "node:timers/promises";
import * as sdk from "@holdfast/agent-connection";
import { hasSdkFeature } from "@holdfast/sdk-features";
import { dataOf, PylonError, toPylonError } from "../session/errors.js";
import { dial, NO_TIMEOUT_MS } from "../session/link.js";
import { canProve } from "../session/mode.js";
import { cardOfSummary } from "./cards.js";
import { CoalescingTask } from "./coalescing-task.js";
import { featuresOf } from "./features.js";
import { SessionList } from "./session-list.js";
import type { Card, DaemonState, Feature } from "./wire.js";

/** No daemon announces changes to its list, so it is asked while a page is open: only for what changed, if it can tell. */
const POLL_MS = 500;
const REDIAL_MS = 200;
const FAILED_START_PAUSE_MS = 5000;

/** The console's own socket to the daemon, and what it last said of its sessions. No command is sent twice. */
export class Daemon {
  readonly socketPath: string;
  readonly #start: (() => Promise<unknown>) | undefined;
  readonly #listeners = new Set<() => void>();
  readonly #lister = new CoalescingTask(() => this.#list());
  readonly #poll = setInterval(() => this.#listeners.size > 0 && this.refresh(), POLL_MS);
  readonly #sessions = new SessionList();
  /** How far the list is known. It means nothing to the next daemon. */
  #known: { client: sdk.DaemonClient | undefined; revision: number } | undefined;
  #client: sdk.DaemonClient | undefined;
  #transcriptClient: Promise<sdk.HoldfastClient> | undefined;
  #status: DaemonState["status"] | "closed" = "reconnecting";
  #problem: string | undefined;

  constructor(socketPath: string, start: (() => Promise<unknown>) | undefined) {
    this.socketPath = socketPath;
    this.#start = start;
  }

  get cards(): Card[] {
    return this.#sessions.cards;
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
  refresh(): Promise<void> {
    return this.#lister.run();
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
    clearInterval(this.#poll);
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
      client.close();
      this.#status = wasStopped ? "stopped" : "reconnecting";
      this.#notify();
      this.#disposeTranscriptClient();
      void this.#reconnect();
    });
    this.#client = client;
    this.#status = "connected";
    this.#problem = undefined;
    await this.refresh();
  }

  /** A daemon that was stopped on purpose is only waited for. */
  async #reconnect(): Promise<void> {
    let startAt = 0;
    while (!this.#client && this.#status !== "closed") {
      if (this.#status === "reconnecting" && Date.now() >= startAt) {
        await this.#start?.().catch((error: unknown) => {
          this.#problem = toPylonError(error).message;
          startAt = Date.now() + FAILED_START_PAUSE_MS;
          this.#notify();
        });
      }
      await this.#connect().catch(() => sleep(REDIAL_MS));
    }
  }

  async #list(): Promise<void> {
    const client = this.#client;
    if (this.offers("session_list_v1")) {
      const since = this.#known?.client === client ? this.#known?.revision : undefined;
      const changes = await this.call({ type: "list_session_changes", since });
      this.#known = { client, revision: changes.revision };
      this.#sessions.update(changes.sessions);
      for (const id of changes.removed ?? []) this.#sessions.remove(id);
      if (!changes.removed) this.#sessions.keepOnly(changes.sessions.map(({ activeSessionId }) => activeSessionId));
    } else if (this.offers("session_control_v1")) {
      const { sessions } = await this.call({ type: "list_session_statuses" });
      this.#sessions.update(sessions);
      this.#sessions.keepOnly(sessions.map(({ activeSessionId }) => activeSessionId));
    } else {
      const { sessions } = await this.call({ type: "list" });
      const cards = sessions.filter(({ activeSessionId }) => activeSessionId).map(cardOfSummary);
      for (const card of cards) this.#sessions.put(card);
      this.#sessions.keepOnly(cards.map(({ id }) => id));
    }
    this.#notify();
  }

  #notify(): void {
    for (const listener of [...this.#listeners]) listener();
  }
}
