import {
  type Command,
  type CommandResult,
  type CommandType,
  type ErrorInfo,
  encodeFrame,
  isRecord,
  MAX_COMMAND_FRAME_BYTES,
  PROTOCOL,
  type ResponseFrame,
  traitsOf,
} from "@holdfast/protocol";
import { DaemonClientError, DaemonCommandError, RULE_PLACE } from "./errors.js";

/** Any command, also one that this release does not know. */
export interface AnyCommand {
  type: string;
  [field: string]: unknown;
}

/** The command of this type: checked if this release knows it, and free if not. */
export type CommandOf<Type extends string> = { type: Type } & (Type extends CommandType ? Command<Type> : AnyCommand);

/** The `data` of a successful response to a command of this type. */
export type ResultOf<Type extends string> = Type extends CommandType ? CommandResult<Type> : unknown;

/** A command with its ids fixed. Sending it again on the same client is a resend, which the daemon runs only once. */
export interface PreparedCommand<Type extends string = string> {
  readonly id: string;
  readonly type: Type;
  /** True if it is a prompt, and has been written to a daemon. */
  readonly mayHaveBeenDelivered: boolean;
}

const DEFAULT_REQUEST_TIMEOUT_MS = 30_000;
/** These refusals are not a journal's record, so after a resend they say nothing of the first send. */
const UNJOURNALED_CODES = new Set([
  "store_unavailable",
  "store_unreadable",
  "internal_error",
  "unknown_session",
  "unknown_command",
  "capability_not_negotiated",
]);

/** A {@link PreparedCommand} as the link sees it. */
export class Envelope implements PreparedCommand {
  readonly id: string;
  readonly type: string;
  // Private, so that printing a prepared command shows no payload.
  readonly #command: AnyCommand;
  readonly #line: string;
  #timesWritten = 0;

  constructor(clientId: string, id: string, command: AnyCommand) {
    this.id = id;
    this.type = command.type;
    this.#command = { ...command, id };
    try {
      this.#line = encodeFrame({ type: "command", id, protocol: PROTOCOL, clientId, command: this.#command });
    } catch {
      throw new DaemonClientError("unsendable_command");
    }
    // The daemon could not say which command it refused, as it never reads the id of such a frame.
    if (Buffer.byteLength(this.#line) - 1 > MAX_COMMAND_FRAME_BYTES) {
      throw new DaemonCommandError({ code: "frame_too_large" });
    }
  }

  get command(): AnyCommand {
    return this.#command;
  }

  get mayHaveBeenDelivered(): boolean {
    return this.#timesWritten > 0 && traitsOf(this.type).effect === "prompt";
  }

  get defaultTimeoutMs(): number {
    return traitsOf(this.type).answersLate ? Number.POSITIVE_INFINITY : DEFAULT_REQUEST_TIMEOUT_MS;
  }

  /** Gives the bytes, and counts them as written. */
  takeLine(): string {
    this.#timesWritten++;
    return this.#line;
  }

  /** The error for this command's failed response. */
  refusal(response: FailedResponse): DaemonCommandError {
    const info = errorInfoOf(response, this.type);
    const firstSendUnknown = this.#timesWritten > 1 && this.mayHaveBeenDelivered && UNJOURNALED_CODES.has(info.code);
    const isKnownField =
      typeof info.field === "string" && (Object.hasOwn(this.#command, info.field) || RULE_PLACE.test(info.field));
    return new DaemonCommandError({
      ...info,
      field: isKnownField ? info.field : undefined,
      mayHaveBeenDelivered: info.mayHaveBeenDelivered || firstSendUnknown,
    });
  }
}

/** A response whose `success` is false. */
export type FailedResponse = Extract<ResponseFrame, { success: false }>;

/** The error for a failed response. It never holds the daemon's text, which on Prime names sessions and paths. */
export function errorFromResponse(response: FailedResponse): DaemonCommandError {
  return new DaemonCommandError({ ...errorInfoOf(response, response.command), field: undefined });
}

function errorInfoOf(response: FailedResponse, commandType: string): ErrorInfo {
  const info: Partial<ErrorInfo> = isRecord(response.errorInfo) ? response.errorInfo : {};
  const code = info.code ?? codeOfPrimeText(response.error);
  if (typeof info.mayHaveBeenDelivered === "boolean") return { ...info, code };
  const neverRan = code === "unknown_command" || code === "unknown_session";
  return { ...info, code, mayHaveBeenDelivered: !neverRan && traitsOf(commandType).effect === "prompt" };
}

function codeOfPrimeText(text: unknown): string {
  if (typeof text !== "string") return "command_failed";
  if (text.startsWith("Unknown daemon command")) return "unknown_command";
  return text.startsWith("Unknown active session") ? "unknown_session" : "command_failed";
}
