import {
  type AnyCommand,
  type CommandOf,
  type DaemonClient,
  DaemonClientError,
  DaemonCommandError,
  linkOf,
  type ResultOf,
  randomId,
} from "@holdfast/daemon-client";
import {
  ACP_UPDATES,
  AGENT_SETTINGS,
  type CancelResult,
  type CleanupStatus,
  CORRELATED_PROMPT_LIFECYCLE,
  EPISODES,
  type EventCursor,
  type ExtensionUiResponse,
  OWNED_SESSION_CLEANUP,
  PERMISSION_RULES,
  PROMPT_SETTINGS,
  type PromptLifecycles,
  type PromptParams,
  SESSION_CONTROL,
  STEERING,
  type SubmitResult,
  TURN_BUDGETS,
} from "@holdfast/protocol";

import { initialState, isProved } from "./attachment.js";
import type { Settings } from "./attachment-state.js";
import { readCursor } from "./cursors.js";
import { Driver } from "./driver.js";
import { DaemonAgentConnectionError } from "./errors.js";
import { givenLimits } from "./given-limits.js";
import { givenRules } from "./given-rules.js";
import { isCancelResult, isCorrelationId, isLifecycles, isSubmitResult } from "./lifecycles.js";
import { isCorrelatedCommand } from "./outbox.js";
import { isMessageList, isStateOf } from "./snapshots.js";
import type {
  ConnectionEvent,
  ConnectionPromptOptions,
  ConnectionSnapshot,
  CorrelatedPromptOptions,
  DaemonAgentConnectionOptions,
} from "./types.js";

const DEFAULT_RECONNECT_TIMEOUT_MS = 60_000;
const DEFAULT_SNAPSHOT_TIMEOUT_MS = 30_000;
/** A daemon that does not answer in this time cleans up by itself when the socket closes. */
const DETACH_TIMEOUT_MS = 2000;
const COMPLETE_TIMEOUT_MS = 30_000;

/** One session on a {@link DaemonClient}: its events, its prompts, and the way back to it after a loss. */
export class DaemonAgentConnection {
  readonly #client: DaemonClient;
  readonly #options: DaemonAgentConnectionOptions;
  readonly #driver: Driver;
  #disposal: Promise<void> | undefined;

  /** Sends nothing, so that listeners can subscribe before {@link DaemonAgentConnection.attach}. */
  constructor(client: DaemonClient, activeSessionId: string, options: DaemonAgentConnectionOptions = {}) {
    this.#client = client;
    this.#options = { ...options };
    const resumeCursor = readCursor(options.resumeCursor);
    if (options.resumeCursor && !resumeCursor) throw new DaemonCommandError({ code: "invalid_cursor" });
    const state = initialState(settingsOf(options), activeSessionId, linkOf(client).greeting, resumeCursor);
    this.#driver = new Driver(client, this.#options, state);
  }

  /** Creates a connection and attaches it, or disposes it if that fails. */
  static async attach(
    client: DaemonClient,
    activeSessionId: string,
    options?: DaemonAgentConnectionOptions,
  ): Promise<DaemonAgentConnection> {
    const connection = new DaemonAgentConnection(client, activeSessionId, options);
    try {
      await connection.attach();
      return connection;
    } catch (error) {
      await connection.dispose();
      throw error;
    }
  }

  /** The session's route. It changes only when an attach to another one commits. */
  get activeSessionId(): string {
    return this.#driver.state.route;
  }

  /** The conversation behind the route, from the first attach on. */
  get sessionId(): string | undefined {
    return this.#driver.state.sessionId;
  }

  /** The place of the last event or snapshot that the connection has given out. */
  get cursor(): EventCursor | undefined {
    const { place } = this.#driver.state;
    return place && { ...place.cursor };
  }

  /**
   * Attaches, and resolves once the daemon's answer and its whole snapshot have been checked. It takes the place of
   * any attach or reattach that is under way, which rejects.
   */
  attach(): Promise<void> {
    return this.reattach(this.activeSessionId);
  }

  /** Moves to another session, and emits `session_replaced`. If it fails, the route stays as it was. */
  reattach(targetActiveSessionId: string): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#driver.feed({ type: "attach", route: targetActiveSessionId, caller: { resolve, reject } });
    });
  }

  /**
   * The proof: true only if the current attachment, on the current transport, was offered this capability, requested
   * it, and had it echoed in an answer that was checked to the end of its snapshot.
   */
  supportsNegotiatedCapability(capability: string): boolean {
    const { state } = this.#driver;
    // A peer's listener can ask after the transport has ended and before this connection is notified.
    if (state.greeting !== linkOf(this.#client).greeting || !isProved(state, capability)) return false;
    const { comingState } = this.#driver;
    return isProved(comingState, capability) && comingState.sessionId === state.sessionId;
  }

  /** Whether the daemon offers correlated prompts. It is true before any attach, and is never a proof. */
  supportsCorrelatedPromptLifecycle(): boolean {
    return this.#client.supportsServerCapability(CORRELATED_PROMPT_LIFECYCLE);
  }

  /** Returns the function that unsubscribes. What a listener throws is dropped. */
  subscribe(listener: (event: ConnectionEvent) => unknown): () => void {
    return this.#driver.listeners.add(listener);
  }

  /** The snapshot of the last attach, replacement or resync. If events have outdated it, a new one is read. */
  async getInitialSnapshot(): Promise<ConnectionSnapshot> {
    const { phase } = this.#driver.state;
    const { promptLifecycles, ...plain } =
      (phase.kind === "attached" && phase.snapshot) || (await this.#readSnapshot());
    const proved = this.supportsNegotiatedCapability(CORRELATED_PROMPT_LIFECYCLE);
    return proved && promptLifecycles ? { ...plain, promptLifecycles } : plain;
  }

  /** Sends a prompt, and resolves when the session has admitted it. */
  async prompt(message: string, options: ConnectionPromptOptions = {}): Promise<void> {
    await this.call({ type: "prompt", ...this.#promptParams(message, options) }, options);
  }

  /** Sends a prompt, and resolves when its turn has ended. */
  async promptAndWait(message: string, options: ConnectionPromptOptions = {}): Promise<void> {
    await this.call({ type: "prompt_and_wait", ...this.#promptParams(message, options) }, options);
  }

  /** Sends a prompt under the caller's id, and resolves when the daemon owns it. Without the proof it sends nothing. */
  async submitCorrelatedPrompt(message: string, options: CorrelatedPromptOptions): Promise<SubmitResult> {
    const ids = this.#promptIds(options.correlationId);
    const command = { type: "submit_correlated_prompt", ...this.#promptParams(message, options), ...ids } as const;
    try {
      const result = await this.call(command, options);
      if (isSubmitResult(result, ids.correlationId)) return result;
    } catch (error) {
      if (error instanceof DaemonAgentConnectionError && error.code === "aborted" && error.mayHaveBeenDelivered) {
        // Straight to the outbox, where it outlasts a recovery. The error already says that it may come too late.
        this.#driver.outbox.call({ type: "cancel_correlated_prompt", ...ids }).catch(() => {});
      }
      throw error;
    }
    throw new DaemonClientError("invalid_daemon_frame", { mayHaveBeenDelivered: true });
  }

  /** Withdraws a prompt that has not reached the agent. Without the proof it sends nothing. */
  async cancelPromptLifecycle(correlationId: string): Promise<CancelResult> {
    const result = await this.call({ type: "cancel_correlated_prompt", ...this.#promptIds(correlationId) });
    if (!isCancelResult(result, correlationId)) throw new DaemonClientError("invalid_daemon_frame");
    return result;
  }

  /** Where the conversation's prompts stand. Without the proof it sends nothing. */
  async getPromptLifecycles(): Promise<PromptLifecycles> {
    const result = await this.call({ type: "get_prompt_lifecycles", ...this.#provedConversation() });
    if (!isLifecycles(result)) throw new DaemonClientError("invalid_daemon_frame");
    return result;
  }

  /** How far an owned session's cleanup has come. It needs only the offer and an open client, so works after `dispose`. */
  async getOwnedSessionCleanup(): Promise<{ status: CleanupStatus }> {
    await this.#client.waitForHello();
    if (!this.#client.supportsServerCapability(OWNED_SESSION_CLEANUP)) {
      throw new DaemonAgentConnectionError("capability_not_offered");
    }
    const { activeSessionId } = this;
    const status = (await this.#client.call({ type: "get_owned_session_cleanup", activeSessionId }))?.status;
    if (!["active", "stopping", "settled"].includes(status)) throw new DaemonClientError("invalid_daemon_frame");
    return { status };
  }

  /** Cancels the running turn. */
  async abort(): Promise<void> {
    await this.call({ type: "abort", activeSessionId: this.activeSessionId });
  }

  /** Resolves when the session has no turn running or queued. */
  async waitForIdle(): Promise<void> {
    await this.call({ type: "wait_for_idle", activeSessionId: this.activeSessionId });
  }

  /** Answers an `extension_ui_request`. */
  async respondToExtensionUiRequest(requestId: string, response: ExtensionUiResponse): Promise<void> {
    await this.call({ type: "extension_ui_response", activeSessionId: this.activeSessionId, requestId, response });
  }

  /**
   * Sends any command and gives its response's data. Like every command of a connection, it waits while the
   * connection recovers, and is sent again with the same ids if it was not answered.
   */
  async call<Type extends string>(
    command: CommandOf<Type>,
    options: { signal?: AbortSignal } = {},
  ): Promise<ResultOf<Type>> {
    if (isCorrelatedCommand(command.type)) this.#provedConversation();
    return (await this.#driver.outbox.call(command as AnyCommand, options.signal)) as ResultOf<Type>;
  }

  /** Detaches, or ends an owned session. Unanswered commands reject, and listeners get no more events. It never rejects. */
  dispose(): Promise<void> {
    this.#disposal ??= this.#dispose();
    return this.#disposal;
  }

  /** The same as {@link DaemonAgentConnection.dispose}, for `await using`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }

  async #dispose(): Promise<void> {
    const { route, attachedRoutes, greeting } = this.#driver.state;
    const { ownedSession, closeClientOnDispose } = this.#options;
    this.#driver.feed({ type: "dispose" });
    // An ended connection no longer observes transports, and a later one has none of its attachments.
    const currentRoutes = greeting === linkOf(this.#client).greeting ? attachedRoutes : [];
    const cleanups = currentRoutes
      .filter((each) => !ownedSession || each !== route)
      .map((activeSessionId) => this.#client.request({ type: "detach", activeSessionId }, DETACH_TIMEOUT_MS));
    if (ownedSession) {
      const command = { type: "complete_owned_session", activeSessionId: route } as const;
      cleanups.push(this.#client.request(command, COMPLETE_TIMEOUT_MS));
    }
    await Promise.allSettled(cleanups);
    if (closeClientOnDispose) this.#client.close();
  }

  #promptParams(
    message: string,
    {
      images,
      approve,
      permissions,
      limits,
      settings,
      context,
      attachments,
      queueIfBusy,
      interrupt,
    }: ConnectionPromptOptions,
  ): PromptParams {
    // A daemon that does not know a field would drop it, and run another turn than the caller asked for.
    const needed = [
      approve && SESSION_CONTROL,
      givenRules(permissions) && PERMISSION_RULES,
      givenLimits(limits) && TURN_BUDGETS,
      context && EPISODES,
      attachments?.length && AGENT_SETTINGS,
      interrupt && STEERING,
      Object.keys(settings ?? {}).length && PROMPT_SETTINGS,
    ];
    if (this.#client.hello && needed.some((name) => name && !this.#client.supportsServerCapability(name))) {
      throw new DaemonAgentConnectionError("capability_not_offered");
    }
    return {
      activeSessionId: this.activeSessionId,
      message,
      images,
      approve,
      permissions: givenRules(permissions),
      limits: givenLimits(limits),
      context,
      attachments,
      queueIfBusy,
      interrupt,
      settings,
    };
  }

  #provedConversation(): { activeSessionId: string; sessionId: string } {
    const { activeSessionId, sessionId } = this;
    if (sessionId === undefined || !this.supportsNegotiatedCapability(CORRELATED_PROMPT_LIFECYCLE)) {
      throw new DaemonAgentConnectionError("capability_not_proved");
    }
    return { activeSessionId, sessionId };
  }

  #promptIds(correlationId: string): { activeSessionId: string; sessionId: string; correlationId: string } {
    const conversation = this.#provedConversation();
    if (!isCorrelationId(correlationId)) {
      throw new DaemonCommandError({ code: "invalid_command", field: "correlationId" });
    }
    return { ...conversation, correlationId };
  }

  async #readSnapshot(): Promise<ConnectionSnapshot> {
    const { activeSessionId, sessionId, cursor } = this;
    const parts = Promise.all([
      this.call({ type: "get_connection_state", activeSessionId }),
      this.call({ type: "get_messages", activeSessionId }),
      this.call({ type: "get_session_context", activeSessionId }),
      this.supportsNegotiatedCapability(CORRELATED_PROMPT_LIFECYCLE) ? this.getPromptLifecycles() : undefined,
    ]);
    await Promise.allSettled([parts]);
    // The parts may be of two conversations, or refused for that, and the commit between them brought its own snapshot.
    if (this.sessionId !== sessionId) return this.getInitialSnapshot();
    const [state, transcript, context, promptLifecycles] = await parts;
    if (!isStateOf(state, activeSessionId) || !isMessageList(transcript?.messages)) {
      throw new DaemonClientError("invalid_daemon_frame");
    }
    const position = cursor && { lastEventSequence: cursor.sequence, lastEventCursor: cursor };
    return { state, messages: transcript.messages, sessionContext: context?.context, ...position, promptLifecycles };
  }
}

function settingsOf(options: DaemonAgentConnectionOptions): Settings {
  const wanted = ["attach_snapshot", "event_sequence"];
  if (options.supportsExtensionUi !== false) wanted.push("extension_ui");
  wanted.push("slim_attach", "chunked_snapshot");
  if (options.ownedSession) wanted.push("client_owned_sessions");
  wanted.push(CORRELATED_PROMPT_LIFECYCLE);
  if (options.acpUpdates) wanted.push(ACP_UPDATES);
  return {
    clientId: `holdfast-connection:${randomId()}`,
    wanted,
    recoversFromLoss: options.recoverDaemon !== undefined,
    reconnectTimeoutMs: options.reconnectTimeoutMs ?? DEFAULT_RECONNECT_TIMEOUT_MS,
    snapshotTimeoutMs: options.snapshotTimeoutMs ?? DEFAULT_SNAPSHOT_TIMEOUT_MS,
  };
}
