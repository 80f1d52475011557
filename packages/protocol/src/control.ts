import type { AgentSettingsParams, McpSummary, SessionSettings, SessionUsage } from "./agent-settings.js";
import type { AgentInfo, AgentStartupParams } from "./agent-startup.js";
import type { AgentTurn, BackgroundTask } from "./background-work.js";
import {
  anyOf,
  anyText,
  type Check,
  fields,
  fieldsOf,
  flag,
  integer,
  listOf,
  oneOf,
  optional,
  systemText,
  textMap,
  textWhere,
} from "./checks.js";
import {
  approve,
  directory,
  id,
  isSessionName,
  launchEnv,
  lifecycle,
  noParams,
  permissionRules,
  route,
  routeOnly,
} from "./common-fields.js";
import { type CommandsOf, command, typeOf } from "./descriptor.js";
import type { Episode, ExternalOrigin } from "./episodes.js";
import type { AuthMethodSummary, DaemonErrorCode } from "./errors.js";
import { isRecord } from "./json.js";
import type { TurnOutcome } from "./log.js";
import type { NotifyCommand } from "./notify.js";
import type {
  ApprovalPolicy,
  FormContent,
  PermissionAnswer,
  PermissionRequest,
  PermissionRules,
  PolicyNotice,
} from "./permissions.js";
import type { EventCursor } from "./session.js";
import type { WorktreeStatus } from "./worktrees.js";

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
  /** The ACP auth method to use when it answers that it needs a login. */
  authMethod?: string;
}

/** The states of a session. An `external` one runs in its agent's own terminal. */
export type SessionStateName =
  "new" | "starting" | "idle" | "busy" | "parked" | "lost" | "blocked" | "closed" | "external";

/** Which sessions to list. A session must match every field that is given. */
export interface SessionFilter {
  /** In any of these states. */
  states?: SessionStateName[];
  /** In this directory or below it. A session in a worktree is also in the directory that it was opened from. */
  cwd?: string;
  /** With this text in its name, in any case. */
  name?: string;
  /** With an agent of this name or program, or `shell`. */
  agent?: string;
  /** Of those, only so many of the most recently made. */
  limit?: number;
}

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
  /** While an agent only streams updates, it moves about once a second. */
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
  /** With `agent_startup_v1`, once the agent has said it. */
  agentInfo?: AgentInfo;
  /** With `agent_startup_v1`, if the session has any. */
  startup?: AgentStartupParams;
  /** With `worktrees_v1`, if it was opened with one. `cwd` is then inside it. */
  worktree?: WorktreeStatus;
  /** With `turn_changes_v1`: `false` if its turns are not recorded. */
  snapshots?: boolean;
  /** With `notify_command_v1`, if this home runs one for it. */
  notify?: NotifyCommand;
  /** Where its log ends. */
  cursor?: EventCursor;
  /** How its latest prompt to end did so, or `null` if none has ended. 0.2.0 leaves it out. */
  lastTurn?: { outcome: TurnOutcome; endedAt: string } | null;
  /** With `background_work_v1`, while the agent works with no prompt. The state is then `busy`. */
  agentTurn?: AgentTurn;
  /** With `background_work_v1`, while there are any. */
  backgroundTasks?: BackgroundTask[];
  /** With `permission_rules_v1`: why the chosen policy or rules are not in force, for the session or an open prompt. */
  policyWarning?: string;
  /** With `turn_budgets_v1`: why an open prompt's `maxCost` will not hold, if that is known of the agent. */
  limitWarning?: string;
  /** With `permission_rules_v1`, if the session has any. */
  rules?: PermissionRules;
  /** With `permission_rules_v1`, after a rollback, until a client sets the policy. */
  policyNotice?: PolicyNotice;
  /** With `session_overview_v1`, as are those below: the agent's title, or else the start of the first prompt. */
  title?: string;
  /** The prompt whose turn runs. The daemon gives an `id` to one that came with none. */
  turn?: { id: string; startedAt: string };
  /** The prompts that wait, in order, while there are any. `text` is the start of each, as one line. */
  queue?: { id: string; text: string }[];
  /** Inside git. With a `worktree`, `root` is the checkout that it came from. `branch` is `null` if none is known. */
  checkout?: { root: string; branch: string | null };
  /** The `activeSessionId` of the session that it was handed over to, until its own next prompt. */
  successor?: string;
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
export interface OpenSessionParams extends AgentSettingsParams, AgentStartupParams {
  /** If a session has this name, it is the result. Without a name, the session is always new. */
  name?: string;
  /** An absolute path. It is used only for a new session. */
  cwd: string;
  /** `null` is the built-in shell agent, as is none for a new session. For an existing one it must match, if given. */
  agent?: AgentCommand | null;
  /** Sets the session's policy, also for an existing one. A new session's default is `ask`. */
  approve?: ApprovalPolicy;
  /** With `permission_rules_v1`: rules that are added to the session's. */
  permissions?: PermissionRules;
  /** Sets the deadline for each step of the agent's start, also for an existing session. */
  startTimeoutMs?: number;
  lifecycle?: "resident" | "client_owned";
  /** With `turn_changes_v1`: whether its later turns are recorded, also for an existing session. At first they are. */
  snapshots?: boolean;
  /** With `notify_command_v1`: sets its notify command, also for an existing session. `null` removes it. */
  notify?: NotifyCommand | null;
}

/** The longest delay that a timer can hold. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

const MAX_SYSTEM_PROMPT_LENGTH = 32_768;

const MAX_NOTIFY_LENGTH = 32_768;

const notify = fieldsOf<NotifyCommand>({
  command: textWhere((text) => text !== "" && text.length <= MAX_NOTIFY_LENGTH && systemText(text)),
  cwd: directory,
});
const names = optional(listOf(id));
const agent = fieldsOf<AgentCommand>({
  command: textWhere((program) => program !== "" && systemText(program)),
  args: listOf(systemText),
  name: optional(id),
  unset: names,
  needs: names,
  authMethod: optional(id),
});
const openSessionParams = fieldsOf<OpenSessionParams>({
  name: optional(isSessionName),
  cwd: directory,
  agent: optional(anyOf(oneOf(null), agent)),
  settings: optional(textMap(id)),
  mcp: optional(
    fieldsOf<Omit<McpSummary, "dropped" | "unsupportedTransports">>({
      servers: listOf(id),
      source: anyOf(oneOf(null), anyText),
      transports: names,
      stdio: optional(listOf(id)),
    }),
  ),
  resume: optional(id),
  additionalDirectories: optional(listOf(directory)),
  systemPrompt: optional(textWhere((prompt) => prompt.length <= MAX_SYSTEM_PROMPT_LENGTH)),
  parkAfterMs: optional(integer(0, MAX_TIMEOUT_MS)),
  snapshots: optional(flag),
  notify: optional(anyOf(oneOf(null), notify)),
  approve,
  permissions: optional(permissionRules),
  startTimeoutMs: optional(integer(1, MAX_TIMEOUT_MS)),
  lifecycle,
});
/** A form's values are checked later, against that form. */
const content = isRecord as Check<FormContent>;
const answer: Check<PermissionAnswer> = anyOf(
  oneOf("allow", "deny"),
  fields({ optionId: anyText }),
  fields({ content }),
);

const controlCommands = {
  /**
   * Finds or records a session. It starts no agent: the first prompt does. With `worktrees_v1`, a new session's
   * `busyPeer` is the name or id of another that is working in the same git work tree.
   */
  open_session: command({
    capability: SESSION_CONTROL,
    params: openSessionParams,
    result: typeOf<{ session: SessionStatus; created: boolean; busyPeer?: string }>(),
    effect: "journaled",
    answersLate: false,
    actsOnConversation: false,
  }),
  /** `session` is an `activeSessionId`, or else a name. With `omitRequests`, a daemon may leave `permissions` empty. */
  get_session_status: command({
    capability: SESSION_CONTROL,
    params: fields({ session: id, quick: optional(flag), omitRequests: optional(flag) }),
    result: typeOf<SessionStatus>(),
    effect: "read",
    answersLate: false,
    actsOnConversation: false,
  }),
  /** Oldest first. Without `all`, it leaves out client-owned sessions that have closed. A filter needs `session_list_v1`. */
  list_session_statuses: command({
    capability: SESSION_CONTROL,
    params: fieldsOf<{ all?: boolean } & SessionFilter>({
      all: optional(flag),
      states: optional(
        listOf(oneOf("new", "starting", "idle", "busy", "parked", "lost", "blocked", "closed", "external")),
      ),
      cwd: optional(directory),
      name: optional(anyText),
      agent: optional(anyText),
      limit: optional(integer(1)),
    }),
    result: typeOf<{ sessions: SessionStatus[] }>(),
    effect: "read",
    answersLate: false,
    actsOnConversation: false,
  }),
  /** Answers when the agent's process group is gone. Closing a closed session changes nothing. */
  close_session: command({
    capability: SESSION_CONTROL,
    params: routeOnly,
    result: typeOf<SessionStatus>(),
    effect: "journaled",
    answersLate: true,
    actsOnConversation: false,
  }),
  park_session: command({
    capability: SESSION_CONTROL,
    params: routeOnly,
    result: typeOf<SessionStatus>(),
    effect: "journaled",
    answersLate: true,
    actsOnConversation: false,
  }),
  /** Answers when the session accepts prompts again, or fails with the reason. */
  restart_session: command({
    capability: SESSION_CONTROL,
    params: fields({ ...route, fresh: optional(flag), launchEnv }),
    result: typeOf<SessionStatus>(),
    effect: "journaled",
    answersLate: true,
    actsOnConversation: false,
  }),
  /** Deletes a session that has no agent, with its log. */
  remove_session: command({
    capability: SESSION_CONTROL,
    params: routeOnly,
    result: typeOf<undefined>(),
    effect: "journaled",
    answersLate: true,
    actsOnConversation: false,
  }),
  /** With `permission_rules_v1`, `save` adds rules to the session's if this answer is taken. */
  answer_permission: command({
    capability: SESSION_CONTROL,
    params: fields({ ...route, requestId: id, answer, save: optional(permissionRules) }),
    result: typeOf<undefined>(),
    effect: "journaled",
    answersLate: false,
    actsOnConversation: false,
  }),
  get_daemon_status: command({
    capability: SESSION_CONTROL,
    params: noParams,
    result: typeOf<DaemonStatus>(),
    effect: "read",
    answersLate: false,
    actsOnConversation: false,
  }),
  /**
   * Sessions go on, unless `all` parks those that can restore and closes the rest. `reason` is what other clients
   * are told: `shutdown` by default.
   */
  stop_daemon: command({
    capability: SESSION_CONTROL,
    params: fields({ all: optional(flag), reason: optional(oneOf("shutdown", "update")) }),
    result: typeOf<undefined>(),
    effect: "unjournaled",
    answersLate: true,
    actsOnConversation: false,
  }),
};
export default controlCommands;

/** The commands of `session_control_v1`. */
export type ControlCommands = CommandsOf<typeof controlCommands>;
