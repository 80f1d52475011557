import type { ContentBlock } from "@agentclientprotocol/sdk";
import type { TurnLimits } from "./budgets.js";
import {
  anyOf,
  anyText,
  type Check,
  type FieldChecks,
  fields,
  fieldsOf,
  flag,
  listOf,
  oneOf,
  optional,
} from "./checks.js";
import {
  cursor,
  directory,
  id,
  isSessionName,
  launchEnv,
  lifecycle,
  noParams,
  prompt,
  route,
  routeOnly,
} from "./common-fields.js";
import { type CommandsOf, command, typeOf } from "./descriptor.js";
import type { ProtocolInfo } from "./frames.js";
import type { ApprovalPolicy, PermissionRules } from "./permissions.js";
import type { EventCursor, ImageContent, Message, SessionSnapshot, SessionState, SessionSummary } from "./session.js";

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
  /** With `steering_v1`: cancels the running turn, and goes ahead of the prompts that wait. */
  interrupt?: boolean;
  /** With `prompt_settings_v1`: options that the agent takes just before this turn, and that the session then keeps. */
  settings?: Record<string, string>;
  /** With `session_control_v1`: the policy for this turn, in place of the session's. */
  approve?: ApprovalPolicy;
  /** With `permission_rules_v1`: rules for this turn, beside the session's. */
  permissions?: PermissionRules;
  /** With `turn_budgets_v1`: the budget of this turn. */
  limits?: TurnLimits;
  launchEnv?: LaunchEnv;
}

/** The answer to an `extension_ui_request`. */
export type ExtensionUiResponse = { value: string } | { confirmed: boolean } | { cancelled: true };

const config: Check<{ cwd?: string; [field: string]: unknown }> = fields({ cwd: optional(directory) });
const attach: FieldChecks<AttachParams> = {
  ...route,
  clientId: optional(id),
  capabilities: optional(listOf(anyText)),
  supportsExtensionUi: optional(flag),
  resumeCursor: optional(cursor),
  launchEnv,
};
const extensionUiResponse: Check<ExtensionUiResponse> = anyOf(
  fields({ value: anyText }),
  fields({ confirmed: flag }),
  fields({ cancelled: oneOf(true) }),
);

const coreCommands = {
  create: command({
    capability: null,
    params: fields({ name: optional(isSessionName), config: optional(config), lifecycle, launchEnv }),
    result: typeOf<SessionSummary>(),
    effect: "journaled",
    answersLate: true,
    actsOnConversation: false,
  }),
  list: command({
    capability: null,
    params: fields({ includeClientOwned: optional(flag) }),
    result: typeOf<{ sessions: SessionSummary[] }>(),
    effect: "read",
    answersLate: false,
    actsOnConversation: false,
  }),
  attach: command({
    capability: null,
    params: fieldsOf<AttachParams>(attach),
    result: typeOf<AttachResult>(),
    effect: "read",
    answersLate: false,
    actsOnConversation: false,
  }),
  reattach: command({
    capability: null,
    params: fieldsOf<AttachParams & { targetActiveSessionId: string }>({ ...attach, targetActiveSessionId: id }),
    result: typeOf<AttachResult>(),
    effect: "read",
    answersLate: false,
    actsOnConversation: false,
  }),
  detach: command({
    capability: null,
    params: fields({ activeSessionId: optional(id) }),
    result: typeOf<undefined>(),
    effect: "unjournaled",
    answersLate: false,
    actsOnConversation: false,
  }),
  prompt: command({
    capability: null,
    params: fieldsOf<PromptParams>(prompt),
    result: typeOf<undefined>(),
    effect: "prompt",
    answersLate: false,
    actsOnConversation: true,
  }),
  prompt_and_wait: command({
    capability: null,
    params: fieldsOf<PromptParams>(prompt),
    result: typeOf<undefined>(),
    effect: "prompt",
    answersLate: true,
    actsOnConversation: true,
  }),
  follow_up: command({
    capability: null,
    params: fieldsOf<PromptParams>(prompt),
    result: typeOf<undefined>(),
    effect: "prompt",
    answersLate: false,
    actsOnConversation: true,
  }),
  abort: command({
    capability: null,
    params: routeOnly,
    result: typeOf<undefined>(),
    effect: "journaled",
    answersLate: false,
    actsOnConversation: true,
  }),
  wait_for_idle: command({
    capability: null,
    params: routeOnly,
    result: typeOf<undefined>(),
    effect: "read",
    answersLate: true,
    actsOnConversation: false,
  }),
  kill: command({
    capability: null,
    params: routeOnly,
    result: typeOf<undefined>(),
    effect: "journaled",
    answersLate: true,
    actsOnConversation: false,
  }),
  complete_owned_session: command({
    capability: null,
    params: routeOnly,
    result: typeOf<undefined>(),
    effect: "journaled",
    answersLate: true,
    actsOnConversation: false,
  }),
  get_state: command({
    capability: null,
    params: routeOnly,
    result: typeOf<SessionSummary>(),
    effect: "read",
    answersLate: false,
    actsOnConversation: false,
  }),
  get_connection_state: command({
    capability: null,
    params: routeOnly,
    result: typeOf<SessionState>(),
    effect: "read",
    answersLate: false,
    actsOnConversation: false,
  }),
  get_messages: command({
    capability: null,
    params: routeOnly,
    result: typeOf<{ messages: Message[] }>(),
    effect: "read",
    answersLate: false,
    actsOnConversation: false,
  }),
  get_session_context: command({
    capability: null,
    params: routeOnly,
    result: typeOf<{ context: { messages: Message[]; [field: string]: unknown } }>(),
    effect: "read",
    answersLate: false,
    actsOnConversation: false,
  }),
  extension_ui_response: command({
    capability: null,
    params: fields({ ...route, requestId: id, response: extensionUiResponse }),
    result: typeOf<undefined>(),
    effect: "journaled",
    answersLate: false,
    actsOnConversation: false,
  }),
  /** It gets no response at all. */
  ack_result: command({
    capability: null,
    params: fields({ commandId: id }),
    result: typeOf<undefined>(),
    effect: "unjournaled",
    answersLate: false,
    actsOnConversation: false,
  }),
  shutdown: command({
    capability: null,
    params: noParams,
    result: typeOf<undefined>(),
    effect: "unjournaled",
    answersLate: false,
    actsOnConversation: false,
  }),
};
export default coreCommands;

/** The session core of protocol v7: what each command takes and gives. */
export type CoreCommands = CommandsOf<typeof coreCommands>;
