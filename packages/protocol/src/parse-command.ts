import { isAbsolute } from "node:path";
import {
  allOf,
  anyOf,
  anyText,
  type Check,
  fields,
  firstInvalidField,
  flag,
  integer,
  listOf,
  oneOf,
  optional,
  systemText,
  text,
} from "./checks.js";
import type { Command, Commands, CommandType } from "./commands.js";
import type { DaemonErrorCode } from "./errors.js";
import { type CommandFrame, PROTOCOL } from "./frames.js";
import { isRecord, nestsDeeperThan } from "./json.js";
import {
  MAX_CORRELATION_ID_LENGTH,
  MAX_ID_LENGTH,
  MAX_JSON_DEPTH,
  MAX_NOTE_LENGTH,
  MAX_SESSION_NAME_LENGTH,
} from "./limits.js";

/** The longest delay that a timer can hold. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

/** Whether `name` can name a session: 1 to 256 characters, none of them a control character or half a pair. */
export function isSessionName(name: unknown): name is string {
  return text(MAX_SESSION_NAME_LENGTH)(name) && !/[\p{Cc}\p{Cs}]/u.test(name as string);
}

const id = text(MAX_ID_LENGTH);
const route = { activeSessionId: id };
const directory = allOf(systemText, (value) => isAbsolute(value as string));
const lifecycle = optional(oneOf("resident", "client_owned"));
const approve = optional(oneOf("all", "reads", "none", "ask"));
const launchEnv = optional((value) => isRecord(value) && Object.entries(value).flat().every(systemText));
const cursor = fields({ generation: id, sequence: integer(0) });
const correlationId = text(MAX_CORRELATION_ID_LENGTH);
const attach = {
  ...route,
  clientId: optional(id),
  capabilities: optional(listOf(anyText)),
  supportsExtensionUi: optional(flag),
  resumeCursor: optional(cursor),
  launchEnv,
};
const attachment = anyOf(
  fields({ type: oneOf("text"), text: anyText }),
  fields({ type: oneOf("image", "audio"), data: anyText, mimeType: anyText }),
  fields({ type: oneOf("resource_link"), uri: anyText, name: anyText }),
  fields({
    type: oneOf("resource"),
    resource: anyOf(fields({ uri: anyText, text: anyText }), fields({ uri: anyText, blob: anyText })),
  }),
);
const names = optional(listOf(id));
const agent = fields({
  command: allOf(systemText, Boolean),
  args: listOf(systemText),
  name: optional(id),
  unset: names,
  needs: names,
});
const prompt = {
  ...route,
  message: anyText,
  images: optional(listOf(fields({ data: anyText, mimeType: anyText }))),
  context: optional(anyText),
  attachments: optional(listOf(attachment)),
  queueIfBusy: optional(flag),
  approve,
  launchEnv,
};

const note = optional(text(MAX_NOTE_LENGTH));
const providerEvent = fields({
  origin: fields({
    provider: (value) => typeof value === "string" && /^[a-z][a-z0-9-]{0,31}$/.test(value),
    sessionId: id,
    transcriptPath: anyOf(oneOf(null), anyText),
  }),
  kind: oneOf("start", "turn_end", "pre_compaction", "end"),
  key: id,
  cwd: directory,
  reason: optional(id),
  turn: optional(fields({ prompt: optional(anyText), answer: optional(anyText), files: optional(listOf(anyText)) })),
});

const COMMAND_FIELDS: { [Type in CommandType]: Record<keyof Commands[Type]["params"], Check> } = {
  create: {
    name: optional(isSessionName),
    config: optional(fields({ cwd: optional(directory) })),
    lifecycle,
    launchEnv,
  },
  list: { includeClientOwned: optional(flag) },
  attach,
  reattach: { ...attach, targetActiveSessionId: id },
  detach: { activeSessionId: optional(id) },
  prompt,
  prompt_and_wait: prompt,
  follow_up: prompt,
  abort: route,
  wait_for_idle: route,
  kill: route,
  complete_owned_session: route,
  get_state: route,
  get_connection_state: route,
  get_messages: route,
  get_session_context: route,
  extension_ui_response: {
    ...route,
    requestId: id,
    response: anyOf(fields({ value: anyText }), fields({ confirmed: flag }), fields({ cancelled: oneOf(true) })),
  },
  ack_result: { commandId: id },
  shutdown: {},

  open_session: {
    name: optional(isSessionName),
    cwd: directory,
    agent: optional(anyOf(oneOf(null), agent)),
    settings: optional((value) => isRecord(value) && Object.entries(value).flat().every(id)),
    mcp: optional(fields({ servers: listOf(id), source: anyOf(oneOf(null), anyText), transports: names })),
    resume: optional(id),
    parkAfterMs: optional(integer(0, MAX_TIMEOUT_MS)),
    approve,
    startTimeoutMs: optional(integer(1, MAX_TIMEOUT_MS)),
    lifecycle,
  },
  get_session_status: { session: id },
  list_session_statuses: { all: optional(flag) },
  close_session: route,
  park_session: route,
  restart_session: { ...route, fresh: optional(flag), launchEnv },
  remove_session: route,
  answer_permission: {
    ...route,
    requestId: id,
    answer: anyOf(oneOf("allow", "deny"), fields({ optionId: anyText }), fields({ content: isRecord })),
  },
  get_daemon_status: {},
  stop_daemon: { all: optional(flag), reason: optional(oneOf("shutdown", "update")) },

  submit_correlated_prompt: { ...prompt, sessionId: id, correlationId },
  cancel_correlated_prompt: { ...route, sessionId: id, correlationId },
  get_prompt_lifecycles: { ...route, sessionId: id },
  get_owned_session_cleanup: route,
  read_log: { ...route, after: optional(cursor) },
  cancel_turn: { ...route, correlationId },

  record_checkpoint: { ...route, note },
  record_handover: { ...route, note, reuse: optional(flag) },
  record_provider_event: { event: providerEvent },
  check_daemon: {},
  get_readiness: {},
  set_option: { ...route, key: id, value: anyOf(oneOf(""), id) },
  search_logs: { text: id, limit: optional(integer(1, 10_000)) },
  prune_sessions: { olderThanMs: integer(0), dryRun: optional(flag) },
};

/** A valid command, or the reason to refuse it with as much of its identity as could be read. */
export type ParsedCommand =
  | { valid: true; frame: CommandFrame<Command> }
  | { valid: false; code: DaemonErrorCode; id?: string; commandType?: string; field?: string };

/** Parses and validates one frame from a client. */
export function parseCommand(json: string): ParsedCommand {
  let frame: unknown;
  try {
    frame = JSON.parse(json);
  } catch {
    return { valid: false, code: "malformed_frame" };
  }
  if (!isRecord(frame)) return { valid: false, code: "malformed_frame" };

  const { command } = frame;
  const commandType = isRecord(command) && id(command.type) ? (command.type as string) : undefined;
  const refusal = { valid: false, id: id(frame.id) ? (frame.id as string) : undefined, commandType } as const;
  if (nestsDeeperThan(json, MAX_JSON_DEPTH)) return { ...refusal, code: "frame_too_deep" };

  const envelopeField = firstInvalidField(frame, { type: oneOf("command"), id, clientId: id, protocol: isRecord });
  if (envelopeField) return { ...refusal, code: "invalid_command", field: envelopeField };
  if (!fields({ name: oneOf(PROTOCOL.name), version: oneOf(PROTOCOL.version) })(frame.protocol)) {
    return { ...refusal, code: "unsupported_protocol" };
  }
  if (!isRecord(command) || !commandType) return { ...refusal, code: "invalid_command", field: "command" };
  if (!Object.hasOwn(COMMAND_FIELDS, commandType)) return { ...refusal, code: "unknown_command" };

  // A daemon takes the environment from any command that has one.
  const field = firstInvalidField(command, { ...COMMAND_FIELDS[commandType as CommandType], launchEnv });
  if (field) return { ...refusal, code: "invalid_command", field };
  return { valid: true, frame: frame as unknown as CommandFrame<Command> };
}
