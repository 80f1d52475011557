import type {
  ApprovalPolicy,
  Attribution,
  ContentBlock,
  EventCursor,
  ImageContent,
  Message,
  PermissionRules,
  PromptLifecycle,
  PromptLifecycles,
  SessionEvent,
  SessionState,
  TurnLimits,
} from "@holdfast/protocol";

/** How a `DaemonAgentConnection` behaves. */
export interface DaemonAgentConnectionOptions {
  /**
   * Runs before each try to reconnect, and may start a daemon. With it, the connection recovers from a lost
   * transport. Without it, it recovers only from a daemon's announced update.
   */
  recoverDaemon?: () => unknown;
  /** The session is client-owned, so `dispose` ends it. */
  ownedSession?: boolean;
  /** `dispose` closes the client too. */
  closeClientOnDispose?: boolean;
  /** The environment for an agent that this connection's prompts start. The default is `process.env`. */
  launchEnv?: Readonly<Record<string, string | undefined>>;
  /** With `false`, the connection does not ask for the session's questions to the user. */
  supportsExtensionUi?: boolean;
  /** How long one recovery may take. The default is 60 s. */
  reconnectTimeoutMs?: number;
  /** How long the next frame of a snapshot may take. The default is 30 s. */
  snapshotTimeoutMs?: number;
  /**
   * Requests `acp_updates_v1` where it is offered. With its proof, events are the session's `LogEvent`s, and a
   * later attach or a recovery resumes after the last one that listeners got. While the proof is false, the events wait
   * for that attach.
   */
  acpUpdates?: boolean;
  /** With `acpUpdates`: the first attach replays the events after this place, or emits `session_resynced`. */
  resumeCursor?: EventCursor;
}

/** What goes with a prompt. */
export interface ConnectionPromptOptions {
  images?: readonly ImageContent[];
  /** The policy for this turn's permission requests. A daemon without `session_control_v1` cannot take one. */
  approve?: ApprovalPolicy;
  /** Rules for this turn. A daemon without `permission_rules_v1` cannot take them. */
  permissions?: PermissionRules;
  /** The budget of this turn. A daemon without `turn_budgets_v1` cannot take one. */
  limits?: TurnLimits;
  /** Text that the agent reads before the prompt. A daemon without `episodes_v1` cannot take it. */
  context?: string;
  /** ACP blocks that follow the prompt. A daemon without `agent_settings_v1` cannot take them. */
  attachments?: readonly ContentBlock[];
  /** With `false`, a session that has a prompt under way refuses this one. */
  queueIfBusy?: boolean;
  /** Cancels the running turn, and goes ahead of the prompts that wait. It needs `steering_v1`. */
  interrupt?: boolean;
  /** Options that the agent takes just before this turn, and that the session keeps. It needs `prompt_settings_v1`. */
  settings?: Record<string, string>;
  /** Ends the wait, with the code `aborted`. A prompt that was not yet sent never is; a turn that runs goes on. */
  signal?: AbortSignal;
}

/** What goes with a correlated prompt. Its `signal` also asks the daemon to withdraw the prompt if it still waits. */
export interface CorrelatedPromptOptions extends ConnectionPromptOptions {
  /** The caller's id for the prompt, of 1 to 128 characters. The same id and text again runs nothing. */
  correlationId: string;
}

/** A session at one moment. */
export interface ConnectionSnapshot {
  state: SessionState;
  messages: Message[];
  /** The assistant's message so far, if a turn was running. */
  streamingMessage?: Message;
  /** What the agent would be given, if the snapshot was read after the attach. */
  sessionContext?: { messages: Message[]; [field: string]: unknown };
  lastEventSequence?: number;
  lastEventCursor?: EventCursor;
  /** Only while `correlated_prompt_lifecycle_v1` is proved. */
  promptLifecycles?: PromptLifecycles;
}

/** Where an event stands, as far as the daemon said. */
export interface EventOrigin {
  cursor?: EventCursor;
  /** In ISO 8601. */
  emittedAt?: string;
  /** Only with the proof of `correlated_prompt_lifecycle_v1`. */
  attribution?: Attribution;
}

/** A question for the user. One that is still open may come again after an attach. */
export interface ExtensionUiRequest {
  id: string;
  method: string;
  payload: Record<string, unknown>;
}

/** What a connection's listeners receive. Newer releases add types. */
export type ConnectionEvent =
  | ({ type: "session_event"; event: SessionEvent } & EventOrigin)
  | ({ type: "extension_ui_request"; request: ExtensionUiRequest } & EventOrigin)
  | ({ type: "prompt_lifecycle"; lifecycle: PromptLifecycle } & Omit<EventOrigin, "attribution">)
  /** Another conversation stands behind the connection: by a replacement, or by `reattach`. */
  | { type: "session_replaced"; state: SessionState; messages: Message[] }
  /** Events may have been missed, and this snapshot stands in for them. */
  | { type: "session_resynced"; snapshot: ConnectionSnapshot }
  | { type: "connection_status"; status: "reconnecting" | "connected" }
  /** No more events come, unless the connection is attached again. `error` is the fixed text for `code`. */
  | { type: "closed"; code: string; error: string };
