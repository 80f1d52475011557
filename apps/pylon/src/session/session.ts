import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type * as sdk from "@holdfast/agent-connection";
import { dataOf, PylonError, replaced, toPylonError } from "./errors.js";
import { dial, type Environment, followsLog, type Link, linkOn, release } from "./link.js";
import { canProve, type Mode, modeOf } from "./mode.js";
import { Permissions, permissionOfDialog } from "./permissions.js";
import { Prompts } from "./prompts.js";
import { translate } from "./translate.js";
import type {
  ConnectionStatus,
  Permission,
  Prompt,
  PromptOptions,
  PylonEvent,
  PylonSession,
  TurnEvent,
} from "./types.js";

const DEFAULT_RECONNECT_TIMEOUT_MS = 60_000;
const RETRY_DELAY_MS = 200;
/** No later try can attach after these. */
const FINAL_CODES = ["daemon_shutdown", "unknown_session", "session_closed"];

export interface Settings {
  socketPath: string;
  reconnectTimeoutMs?: number;
  /** For an agent that a prompt starts. The default is this process's. */
  env?: Environment;
  /** Hears all from before the first attach. */
  listener?(event: PylonEvent): unknown;
  /** Gets the conversation as each attach, replacement or resync found it. */
  onSnapshot?(snapshot: sdk.ConnectionSnapshot): void;
}

type State =
  | { status: "connected" }
  | { status: "reconnecting"; waiters: (() => void)[] }
  | { status: "closed"; error: PylonError };

export class Session implements PylonSession {
  readonly #settings: Settings;
  readonly #listeners = new Set<(event: PylonEvent) => unknown>();
  readonly #permissions = new Permissions((event) => this.emit(event));
  readonly #prompts: Prompts = new Prompts(this);
  #state: State = { status: "reconnecting", waiters: [] };
  #link!: Link;
  #route: string;
  #conversation: string | undefined;
  /** The last attachment, if it followed the log. The next one resumes from its cursor. */
  #logLink: Link | undefined;

  private constructor(route: string, settings: Settings) {
    this.#route = route;
    this.#settings = settings;
    if (settings.listener) this.subscribe(settings.listener);
  }

  static async attach(client: sdk.DaemonClient, route: string, settings: Settings): Promise<Session> {
    const session = new Session(route, settings);
    await session.#attach(client);
    return session;
  }

  get id(): string {
    return this.#route;
  }

  get conversation(): string | undefined {
    return this.#conversation;
  }

  get mode(): Mode {
    return modeOf(this.#link.connection);
  }

  get status(): ConnectionStatus {
    return this.#state.status;
  }

  get permissions(): Permission[] {
    return this.#permissions.list();
  }

  subscribe(listener: (event: PylonEvent) => unknown): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  async messages(): Promise<sdk.Message[]> {
    return (await this.#call({ type: "get_messages", activeSessionId: this.id })).messages;
  }

  prompt(text: string, { id = randomUUID() }: PromptOptions = {}): Prompt {
    return this.#prompts.add(id, text, this.mode);
  }

  async cancel(): Promise<void> {
    await this.#call({ type: "abort", activeSessionId: this.id });
  }

  async answer(permissionId: string, optionId: string | null): Promise<void> {
    await this.#call(this.#permissions.commandFor(this.id, permissionId, optionId));
    this.#permissions.close(permissionId);
  }

  dispose(): Promise<void> {
    return this.#close(new PylonError("disposed", "Pylon has let go of the session."));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }

  async ready(): Promise<Link> {
    for (let state = this.#state; state.status !== "connected"; state = this.#state) {
      if (state.status === "closed") throw state.error;
      const { waiters } = state;
      await new Promise<void>((resolve) => waiters.push(resolve));
    }
    return this.#link;
  }

  emit(event: PylonEvent): void {
    for (const listener of [...this.#listeners]) (async () => listener(event))().catch(() => {});
  }

  async #call<Type extends string>(command: sdk.CommandOf<Type>): Promise<sdk.ResultOf<Type>> {
    const { client } = await this.ready();
    return dataOf(client.request(command)).catch((error) => Promise.reject(toPylonError(error)));
  }

  async #attach(client: sdk.DaemonClient): Promise<void> {
    const cursor = this.#logLink?.connection.cursor;
    const link = linkOn(client, this.#route, cursor, this.#settings.env);
    this.#link = link;
    link.connection.subscribe((event) => this.#link === link && this.status !== "closed" && this.#onEvent(link, event));
    await link.connection.attach();
    if (followsLog(link)) this.#logLink = link;
    else if (this.#logLink !== link) this.#logLink = undefined;
    const snapshot = await link.connection.getInitialSnapshot();
    // Before the next wait, in which a replacement can outdate this snapshot.
    const isFirst = this.#conversation === undefined;
    const isSame = this.#adopt(snapshot.state.sessionId);
    this.#settings.onSnapshot?.(snapshot);
    if (followsLog(link)) await this.#permissions.read(client, this.id);
    if (this.#state.status === "closed") throw this.#state.error;
    if (!client.isConnected) throw new PylonError("connection_lost", "The connection to the daemon was lost.");
    if (!isFirst && isSame && !(cursor && this.#logLink)) this.#noteGap();
    this.#connected(link);
  }

  #onEvent(link: Link, event: sdk.ConnectionEvent): void {
    if (followsLog(link)) this.#logLink = link;
    switch (event.type) {
      case "session_event":
        for (const each of translate(event.event)) this.#emit(each, event.attribution);
        break;
      case "extension_ui_request": {
        const permission = permissionOfDialog(event.request);
        if (permission) this.#emit({ type: "permission", permission }, event.attribution, event.request);
        break;
      }
      case "prompt_lifecycle":
        if (canProve()) this.#prompts.onLifecycle(event.lifecycle);
        break;
      case "session_replaced":
        this.#adopt(event.state.sessionId);
        this.#settings.onSnapshot?.(event);
        this.emit({ type: "mode", ...this.mode });
        break;
      case "session_resynced":
        if (this.#adopt(event.snapshot.state.sessionId)) this.#noteGap();
        this.#settings.onSnapshot?.(event.snapshot);
        if (this.status === "connected") this.#prompts.resume(link);
        break;
      case "connection_status":
        // The SDK finds its own way back after a daemon's announced update, where Prime gives new routes.
        this.#route = link.connection.activeSessionId ?? this.#route;
        if (event.status === "connected") this.#connected(link);
        else this.#enter({ status: "reconnecting", waiters: [] });
        break;
      case "closed":
        this.#onClosed(link, new PylonError(event.code ?? "connection_lost", event.error ?? "The session was closed."));
    }
  }

  #emit(event: TurnEvent, attribution?: sdk.Attribution, dialog?: sdk.ExtensionUiRequest): void {
    // An SDK with the token names a prompt only on an attachment that has the proof.
    const isNamed = canProve() && attribution?.scope === "prompt";
    const promptId = this.#prompts.hear(event, isNamed ? attribution.correlationId : undefined);
    // Without the log, nothing else says that another client has answered.
    if (event.type === "turn_ended" && !this.#logLink) this.#permissions.closeAll();
    if (event.type === "permission") this.#permissions.add(event.permission, promptId, dialog);
    else if (event.type === "permission_closed") this.#permissions.close(event.permissionId);
    else this.emit({ ...event, promptId });
  }

  /** Returns whether the conversation is the one that was known. Prompts meant for another never reach this one. */
  #adopt(conversation: string): boolean {
    const isSame = (this.#conversation ?? conversation) === conversation;
    this.#conversation = conversation;
    if (isSame) return true;
    this.#prompts.abandonAll(replaced());
    this.#permissions.closeAll();
    this.emit({ type: "reset", cause: "replaced" });
    return false;
  }

  #noteGap(): void {
    this.#prompts.markGap();
    this.emit({ type: "reset", cause: "gap" });
  }

  #connected(link: Link): void {
    this.#enter({ status: "connected" });
    this.emit({ type: "mode", ...this.mode });
    this.#prompts.resume(link);
  }

  #onClosed(link: Link, error: PylonError): void {
    if (link.client.isConnected || FINAL_CODES.includes(error.code) || error.code === "recovery_failed") {
      void this.#close(error);
    } else if (this.status === "connected") {
      this.#enter({ status: "reconnecting", waiters: [] });
      // Dialogs that are still open come again with the next attach.
      if (!this.#logLink) this.#permissions.closeAll();
      void release(link).then(() => this.#reconnect());
    }
  }

  async #reconnect(): Promise<void> {
    const { reconnectTimeoutMs = DEFAULT_RECONNECT_TIMEOUT_MS } = this.#settings;
    const deadline = Date.now() + reconnectTimeoutMs;
    while (this.status === "reconnecting") {
      let client: sdk.DaemonClient | undefined;
      try {
        client = await dial(this.#settings.socketPath);
        if (this.status !== "reconnecting") return client.close();
        return await this.#attach(client);
      } catch (cause) {
        client?.close();
        const error = toPylonError(cause);
        if (FINAL_CODES.includes(error.code) || Date.now() >= deadline) return this.#close(error);
      }
      await sleep(RETRY_DELAY_MS);
    }
  }

  async #close(error: PylonError): Promise<void> {
    if (this.status === "closed") return;
    this.#prompts.abandonAll(error);
    this.#permissions.closeAll();
    this.#enter({ status: "closed", error });
    await release(this.#link);
  }

  #enter(next: State): void {
    const left = this.#state;
    this.#state = next;
    if (left.status === "reconnecting") for (const wake of left.waiters) wake();
    if (left.status !== next.status)
      this.emit({ type: "status", status: next.status, ...("error" in next && { error: next.error }) });
  }
}
