import type { AgentSettingsParams, McpSummary, SessionSettings, SessionUsage } from "./agent-settings.js";
import type { LaunchEnv, SessionRoute } from "./commands.js";
import type { Episode, ExternalOrigin } from "./episodes.js";
import type { AuthMethodSummary, DaemonErrorCode } from "./errors.js";
import type { ApprovalPolicy, PermissionAnswer, PermissionRequest } from "./permissions.js";
import type { EventCursor } from "./session.js";

/** The offer of {@link ControlCommands}. It needs no attachment, and no attach requests it. */
export const SESSION_CONTROL = "session_control_v1";

/** An ACP agent's program. It is run directly, never through a shell. */
export interface AgentCommand {
  command: string;
  args: readonly string[];
  /** What its user calls it. */
  name?: string;
  /** Variables that it does not get. */
  unset?: readonly string[];
  /** Variables without which it is not started. Their values are never stored. */
  needs?: readonly string[];
}

/** The states of a session. An `external` one runs in its agent's own terminal. */
export type SessionStateName =
  "new" | "starting" | "idle" | "busy" | "parked" | "lost" | "blocked" | "closed" | "external";

/** What went wrong, for an operator. It may name paths and quote the agent, so it never travels in an error. */
export interface Failure {
  code: DaemonErrorCode | (string & {});
  detail: string;
  authMethods?: AuthMethodSummary[];
}

/** How the agent's session was restored. `unverified` is a load that replayed none of the turns in the log. */
export type RestoreEvidence = "resumed" | "replayed" | "unverified";

/** All that an operator needs to know of a session. Times are in ISO 8601. */
export interface SessionStatus {
  activeSessionId: string;
  sessionId: string;
  name: string | null;
  state: SessionStateName;
  cwd: string;
  /** `null` is the built-in shell agent. */
  agent: AgentCommand | null;
  approve: ApprovalPolicy;
  clientOwned: boolean;
  createdAt: string;
  agentPid: number | null;
  holderPid: number | null;
  /** The holder has the session's lease, but does not answer. */
  unreachable: boolean;
  canRestore: boolean;
  restore: RestoreEvidence | null;
  queuedPrompts: number;
  /** The requests that wait for an answer. */
  permissions: PermissionRequest[];
  /** When a cancel was sent that the agent has not yet answered. */
  cancelRequestedAt: string | null;
  lastOutputAt: string | null;
  /** Why the session is lost or blocked, or why its last start failed. */
  failure: Failure | null;
  /** Lines on the agent's stdout that were not ACP for this session: how many, and the start of the first few. */
  skippedLines: { count: number; sample: string[] };
  /** The end of the agent's stderr. Only `get_session_status` asks a live agent's holder for it. */
  stderrTail: string;
  /** With `episodes_v1`. */
  episode?: Episode;
  /** Set for a session that hooks have reported, also once it is closed. */
  external?: ExternalOrigin;
  /** With `agent_settings_v1`, as are those below. */
  settings?: SessionSettings;
  usage?: SessionUsage;
  mcp?: McpSummary;
  parkAfterMs?: number;
  /** Where its log ends. */
  cursor?: EventCursor;
}

/** A running daemon. */
export interface DaemonStatus {
  pid: number;
  socket: string;
  home: string;
  version: string;
  startedAt: string;
  /** How many sessions are in each state that has any. */
  sessions: Partial<Record<SessionStateName, number>>;
}

/** What `open_session` takes. */
export interface OpenSessionParams extends AgentSettingsParams {
  /** If a session has this name, it is the result. Without a name, the session is always new. */
  name?: string;
  /** An absolute path. It is used only for a new session. */
  cwd: string;
  /** `null` is the built-in shell agent, as is none for a new session. For an existing one it must match, if given. */
  agent?: AgentCommand | null;
  /** Sets the session's policy, also for an existing one. A new session's default is `ask`. */
  approve?: ApprovalPolicy;
  /** Sets the deadline for each step of the agent's start, also for an existing session. */
  startTimeoutMs?: number;
  lifecycle?: "resident" | "client_owned";
}

/** The commands of `session_control_v1`. */
export interface ControlCommands {
  /** Finds or records a session. It starts no agent: the first prompt does. */
  open_session: { params: OpenSessionParams; result: { session: SessionStatus; created: boolean } };
  /** `session` is an `activeSessionId`, or else a name. */
  get_session_status: { params: { session: string }; result: SessionStatus };
  /** Oldest first. Without `all`, it leaves out client-owned sessions that have closed. */
  list_session_statuses: { params: { all?: boolean }; result: { sessions: SessionStatus[] } };
  /** Answers when the agent's process group is gone. Closing a closed session changes nothing. */
  close_session: { params: SessionRoute; result: SessionStatus };
  park_session: { params: SessionRoute; result: SessionStatus };
  /** Answers when the session is at work again, or fails with the reason. */
  restart_session: { params: SessionRoute & { fresh?: boolean; launchEnv?: LaunchEnv }; result: SessionStatus };
  /** Deletes a session that has no agent, with its log. */
  remove_session: { params: SessionRoute; result: undefined };
  answer_permission: { params: SessionRoute & { requestId: string; answer: PermissionAnswer }; result: undefined };
  get_daemon_status: { params: Record<never, never>; result: DaemonStatus };
  /**
   * Sessions go on, unless `all` parks those that can restore and closes the rest. `reason` is what other clients
   * are told: `shutdown` by default.
   */
  stop_daemon: { params: { all?: boolean; reason?: "shutdown" | "update" }; result: undefined };
}
