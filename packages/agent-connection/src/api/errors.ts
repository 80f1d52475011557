import { HoldfastError } from "@holdfast/daemon-client";
import { CAPABILITIES } from "@holdfast/protocol";

const CONNECT_ERROR_MESSAGES = {
  bridge_failed: "The bridge could not be reached. Its program's stderr gives the cause.",
  invalid_bridge: "The bridge needs a command, as an array of a program and its arguments, and times of 1 ms or more.",
  daemon_not_running: "No daemon is listening on the socket. Start one, or check HOLDFAST_HOME and HOLDFAST_SOCKET.",
  daemon_program_not_found:
    "The daemon's program does not exist or cannot be run. Install holdfast, or correct HOLDFAST_BIN.",
  daemon_start_failed: "The daemon ended before it was ready. The file daemon.log under HOLDFAST_HOME gives the cause.",
  daemon_start_timeout:
    "No daemon was ready in time. Read daemon.log under HOLDFAST_HOME, and check that an older daemon is not stopped.",
} as const;

/** The codes of a {@link ConnectError}. */
export type ConnectErrorCode = keyof typeof CONNECT_ERROR_MESSAGES;

export function isConnectErrorCode(code: string): code is ConnectErrorCode {
  return Object.hasOwn(CONNECT_ERROR_MESSAGES, code);
}

/** No daemon could be found or started. */
export class ConnectError extends HoldfastError<ConnectErrorCode> {
  override name = "ConnectError";

  constructor(code: ConnectErrorCode) {
    super(code, CONNECT_ERROR_MESSAGES[code]);
  }
}

/** The daemon cannot do what was asked, or has not proved that it can. Nothing was sent. */
export class CapabilityError extends HoldfastError<"capability_unavailable"> {
  override name = "CapabilityError";
  /** The capabilities that are missing. */
  readonly capabilities: readonly string[];
  /** Those among them that this SDK does not know, so that no daemon could prove them to it. Absent if it knows all. */
  declare readonly unknownCapabilities?: readonly string[];

  constructor(capabilities: readonly string[]) {
    const unknown = capabilities.filter((name) => !CAPABILITIES.includes(name));
    super(
      "capability_unavailable",
      unknown.length > 0
        ? "This SDK does not know a capability that is required. Check the spelling of unknownCapabilities, or use a newer SDK."
        : "The daemon has not proved a capability that this needs. Use a newer daemon.",
    );
    if (unknown.length > 0) this.unknownCapabilities = unknown;
    this.capabilities = capabilities;
  }
}

const TURN_ERROR_MESSAGES = {
  aborted_before_lookup:
    "The signal was aborted before anything was sent, but an earlier prompt with this id may have run. Send it again to see.",
  cancel_unanswered: "The agent did not stop in time after the cancel. Wait for it, or close the session.",
  updates_dropped:
    "Some of the turn's updates were dropped, and this daemon has no log to read them from. Read faster.",
} as const;

/** The codes of a {@link TurnError}. */
export type TurnErrorCode = keyof typeof TURN_ERROR_MESSAGES;

/** A turn could not be followed to its end. It may still be running. */
export class TurnError extends HoldfastError<TurnErrorCode> {
  override name = "TurnError";

  constructor(code: TurnErrorCode) {
    super(code, TURN_ERROR_MESSAGES[code], { mayHaveBeenDelivered: true });
  }
}

/** Whether `error` is the SDK's, with one of these codes. */
export function hasCode(error: unknown, ...codes: string[]): error is HoldfastError {
  return error instanceof HoldfastError && codes.includes(error.code);
}
