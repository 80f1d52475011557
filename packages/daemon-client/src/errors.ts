import {
  type AuthMethodSummary,
  DAEMON_ERROR_MESSAGES,
  type DaemonErrorCode,
  type ErrorInfo,
  isDaemonErrorCode,
  isRecord,
} from "@holdfast/protocol";

/** What any {@link HoldfastError} takes beside its code and message. */
export interface HoldfastErrorOptions {
  mayHaveBeenDelivered?: boolean;
}

/** The code of any error of the SDK. Newer releases add codes, so any other string is one too. */
export type HoldfastErrorCode =
  | DaemonErrorCode
  | DaemonClientErrorCode
  | "aborted"
  | "aborted_before_lookup"
  | "attach_interrupted"
  | "attach_superseded"
  | "bridge_failed"
  | "cancel_unanswered"
  | "capability_not_offered"
  | "capability_not_proved"
  | "capability_unavailable"
  | "command_failed"
  | "connection_disposed"
  | "daemon_inbound_frame_too_large"
  | "daemon_not_running"
  | "daemon_program_not_found"
  | "daemon_start_failed"
  | "daemon_start_timeout"
  | "held_frames_overflow"
  | "invalid_attach_result"
  | "invalid_bridge"
  | "invalid_capabilities"
  | "invalid_config"
  | "invalid_snapshot"
  | "not_attached"
  | "recovery_failed"
  | "session_replaced"
  | "snapshot_failed"
  | "snapshot_timeout"
  | "too_many_waiting_commands"
  | "unknown_agent"
  | "untrusted_file"
  | "updates_dropped"
  | "variables_not_sent"
  | (string & {});

/**
 * The base of every error that the SDK throws. Its message is fixed for its code, and it never holds a client id,
 * a session id, a path or a payload. It has no `cause`, because other programs' errors do hold them.
 */
export class HoldfastError<Code extends string = HoldfastErrorCode> extends Error {
  override name = "HoldfastError";
  /** Stable across releases. Newer releases add codes. */
  // `instanceof` makes `Code` any, for which an editor would offer nothing.
  readonly code: string extends Code ? HoldfastErrorCode : Code;
  /** True if a prompt may have reached the agent, so that sending it anew could run it twice. */
  readonly mayHaveBeenDelivered: boolean;

  constructor(code: Code, message: string, options: HoldfastErrorOptions = {}) {
    super(message);
    this.code = code as this["code"];
    this.mayHaveBeenDelivered = options.mayHaveBeenDelivered ?? false;
  }
}

const CLIENT_ERROR_MESSAGES = {
  connect_failed: "The daemon's socket could not be opened. Check that the daemon is running.",
  connect_timeout: "The daemon did not accept the connection in time. Check that it is not stopped or overloaded.",
  hello_timeout: "The daemon did not greet the client in time. Check that the socket is a daemon's.",
  incompatible_daemon: "The daemon does not speak prime-agent.daemon version 7. Use a matching daemon and client.",
  invalid_daemon_frame: "The daemon sent something that is not a valid frame. Check that the socket is a daemon's.",
  not_connected: "The client is not connected to a daemon. Connect it first.",
  connection_lost: "The connection to the daemon was lost. Connect again.",
  transport_reset: "The connection to the daemon was reset by this client. Connect again.",
  daemon_shutdown: "The daemon was shut down. Start it again.",
  daemon_updating: "The daemon is being replaced. Connect again.",
  client_closed: "The daemon client was closed. Create a new one.",
  request_timeout: "The daemon did not answer in time. Check the session before a retry.",
  invalid_frame_limit: "maxInboundFrameBytes is not a positive whole number. Correct it, or leave it out.",
  unsendable_command: "The command cannot be written as JSON. Remove its cycles and its values that JSON lacks.",
} as const;

/** The codes of a {@link DaemonClientError}. */
export type DaemonClientErrorCode = keyof typeof CLIENT_ERROR_MESSAGES;

/** The way to the daemon failed, so there is no answer. */
export class DaemonClientError extends HoldfastError<DaemonClientErrorCode> {
  override name = "DaemonClientError";
  /** With `connect_failed`: the system's name for the cause, such as `ENOENT`, `ECONNREFUSED` or `EACCES`. */
  readonly systemCode: string | undefined;

  constructor(code: DaemonClientErrorCode, options: HoldfastErrorOptions & { systemCode?: string } = {}) {
    super(code, CLIENT_ERROR_MESSAGES[code], options);
    this.systemCode = /^E[A-Z]{2,20}$/.test(options.systemCode ?? "") ? options.systemCode : undefined;
  }
}

/** A frame passed `maxInboundFrameBytes`. The transport was dropped, and no connection recovers from that. */
export class DaemonInboundFrameTooLargeError extends HoldfastError<"daemon_inbound_frame_too_large"> {
  override name = "DaemonInboundFrameTooLargeError";
  /** The limit that was passed. */
  readonly maxInboundFrameBytes: number;

  constructor(maxInboundFrameBytes: number) {
    super(
      "daemon_inbound_frame_too_large",
      "The daemon sent a frame larger than maxInboundFrameBytes. Raise that limit if you trust the daemon.",
    );
    this.maxInboundFrameBytes = maxInboundFrameBytes;
  }
}

const COMMAND_FAILED = "The daemon refused the command, for a reason that this SDK does not know. Read its log.";

/** A place in a command's rules, which can hold no text of theirs. */
export const RULE_PLACE: RegExp = /^(allow|ask|deny)\[\d{1,4}\]$/;

/** The daemon refused a command. A code that this release does not know becomes `command_failed`. */
export class DaemonCommandError extends HoldfastError<DaemonErrorCode | "command_failed"> {
  override name = "DaemonCommandError";
  /** With `invalid_command`: the field of the command that is at fault. With a rule's error: its place, such as `deny[0]`. */
  readonly field: string | undefined;
  /** With `authentication_required`: the ways to log in that the agent lists. */
  readonly authMethods: AuthMethodSummary[] | undefined;
  /** The SHA-256 of the store's path, where the store holds the cause. */
  readonly storeRef: string | undefined;

  /** Keeps only the parts of `info` that are well formed. */
  constructor(info: ErrorInfo) {
    const code = isDaemonErrorCode(info.code) ? info.code : "command_failed";
    super(code, code === "command_failed" ? COMMAND_FAILED : DAEMON_ERROR_MESSAGES[code], {
      mayHaveBeenDelivered: info.mayHaveBeenDelivered === true,
    });
    this.field = matching(info.field, /^[a-z][A-Za-z]{0,31}$/) ?? matching(info.field, RULE_PLACE);
    this.storeRef = matching(info.storeRef, /^[0-9a-f]{64}$/);
    // These are an agent's own words, so only the one code that needs them has them.
    const authMethods = code === "authentication_required" ? info.authMethods : undefined;
    this.authMethods = Array.isArray(authMethods) ? authMethods.flatMap(authMethodOf) : undefined;
  }
}

function matching(value: unknown, pattern: RegExp): string | undefined {
  return typeof value === "string" && pattern.test(value) ? value : undefined;
}

function authMethodOf(method: unknown): AuthMethodSummary[] {
  if (!isRecord(method)) return [];
  const { id, name, description } = method;
  if (typeof id !== "string" || typeof name !== "string") return [];
  return [typeof description === "string" ? { id, name, description } : { id, name }];
}

/** The same failure, as the caller of one command must see it. */
export function withDelivery(error: HoldfastError, mayHaveBeenDelivered: boolean): HoldfastError {
  if (error.mayHaveBeenDelivered === mayHaveBeenDelivered) return error;
  const copy = Object.assign(new HoldfastError(error.code, error.message), error, { mayHaveBeenDelivered });
  return Object.setPrototypeOf(copy, Object.getPrototypeOf(error));
}
