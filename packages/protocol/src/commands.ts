import type { ContentBlock } from "@agentclientprotocol/sdk";
import type { AcpUpdateCommands } from "./acp-updates.js";
import type { AgentSettingsCommands } from "./agent-settings.js";
import type { ControlCommands } from "./control.js";
import type { CorrelatedPromptCommands } from "./correlated-prompts.js";
import type { EpisodeCommands } from "./episodes.js";
import type { ProtocolInfo } from "./frames.js";
import type { OwnedCleanupCommands } from "./owned-cleanup.js";
import type { ApprovalPolicy } from "./permissions.js";
import type { ReadinessCommands } from "./readiness.js";
import type { EventCursor, ImageContent, Message, SessionSnapshot, SessionState, SessionSummary } from "./session.js";
import type { UpkeepCommands } from "./upkeep.js";

/**
 * A client's environment, for any agent that its commands start. The daemon keeps the latest one that a socket
 * sent, in memory only.
 */
export type LaunchEnv = Record<string, string>;

/** Names a session by its route. */
export interface SessionRoute {
  activeSessionId: string;
}

/** What `attach` takes. */
export interface AttachParams extends SessionRoute {
  /** Echoed as `client.id`. */
  clientId?: string;
  capabilities?: readonly string[];
  supportsExtensionUi?: boolean;
  resumeCursor?: EventCursor;
  launchEnv?: LaunchEnv;
}

/** What `attach` and `reattach` give. */
export interface AttachResult {
  protocol: ProtocolInfo;
  activeSessionId: string;
  snapshot: SessionSnapshot;
  /** `complete` if no event after the request's `resumeCursor` is left out. */
  replay: { status: "complete" | "partial" | "unavailable"; toSequence: number; toCursor?: EventCursor };
  lastEventSequence: number;
  lastEventCursor?: EventCursor;
  /** The echo. */
  client: { id: string; capabilities: readonly string[] };
  /** Present if the snapshot's messages follow in chunks. */
  snapshotStream?: { id: string; messageCount: number; targetChunkBytes: number };
}

/** What every command that sends a prompt takes. */
export interface PromptParams extends SessionRoute {
  message: string;
  images?: readonly ImageContent[];
  /** With `episodes_v1`: text that the agent reads before the message. The shell agent never runs it. */
  context?: string;
  /** With `agent_settings_v1`: ACP blocks that follow the message. If the agent cannot take one, the prompt fails. */
  attachments?: readonly ContentBlock[];
  /** With `false`, a session that has a prompt under way refuses this one. */
  queueIfBusy?: boolean;
  /** With `session_control_v1`: the policy for this turn, in place of the session's. */
  approve?: ApprovalPolicy;
  launchEnv?: LaunchEnv;
}

/** The answer to an `extension_ui_request`. */
export type ExtensionUiResponse = { value: string } | { confirmed: boolean } | { cancelled: true };

/** The session core of protocol v7: what each command takes and gives. */
export interface CoreCommands {
  create: {
    params: {
      name?: string;
      config?: { cwd?: string; [field: string]: unknown };
      lifecycle?: "resident" | "client_owned";
      launchEnv?: LaunchEnv;
    };
    result: SessionSummary;
  };
  list: { params: { includeClientOwned?: boolean }; result: { sessions: SessionSummary[] } };
  attach: { params: AttachParams; result: AttachResult };
  reattach: { params: AttachParams & { targetActiveSessionId: string }; result: AttachResult };
  detach: { params: Partial<SessionRoute>; result: undefined };
  prompt: { params: PromptParams; result: undefined };
  prompt_and_wait: { params: PromptParams; result: undefined };
  follow_up: { params: PromptParams; result: undefined };
  abort: { params: SessionRoute; result: undefined };
  wait_for_idle: { params: SessionRoute; result: undefined };
  kill: { params: SessionRoute; result: undefined };
  complete_owned_session: { params: SessionRoute; result: undefined };
  get_state: { params: SessionRoute; result: SessionSummary };
  get_connection_state: { params: SessionRoute; result: SessionState };
  get_messages: { params: SessionRoute; result: { messages: Message[] } };
  get_session_context: { params: SessionRoute; result: { context: { messages: Message[]; [field: string]: unknown } } };
  extension_ui_response: {
    params: SessionRoute & { requestId: string; response: ExtensionUiResponse };
    result: undefined;
  };
  /** It gets no response at all. */
  ack_result: { params: { commandId: string }; result: undefined };
  shutdown: { params: Record<never, never>; result: undefined };
}

/** Every command of a Holdfast daemon. */
export interface Commands
  extends CoreCommands,
    ControlCommands,
    CorrelatedPromptCommands,
    OwnedCleanupCommands,
    AcpUpdateCommands,
    EpisodeCommands,
    ReadinessCommands,
    AgentSettingsCommands,
    UpkeepCommands {}

/** A command's `type`. */
export type CommandType = keyof Commands;

/** A command of the given type, or of any. */
export type Command<Type extends CommandType = CommandType> = {
  [Each in Type]: { type: Each } & Commands[Each]["params"];
}[Type];

/** The `data` of a command's successful response. */
export type CommandResult<Type extends CommandType> = Commands[Type]["result"];
