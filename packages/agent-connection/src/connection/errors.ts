import { HoldfastError, type HoldfastErrorOptions } from "@holdfast/daemon-client";

const CONNECTION_ERROR_MESSAGES = {
  attach_superseded: "A later attach or reattach of this connection took this one's place. Wait for that one.",
  attach_interrupted: "The session was detached or replaced while it was being attached. Attach again.",
  invalid_attach_result: "The daemon's answer to the attach is malformed, or is for another client or session.",
  invalid_capabilities: "The daemon's capabilities are malformed, or include one that was not requested.",
  invalid_snapshot: "The daemon's snapshot is malformed or incomplete, or is of another session. Attach again.",
  snapshot_failed: "The daemon could not send the session's snapshot. Attach again.",
  snapshot_timeout: "The daemon did not send the session's snapshot in time. Attach again.",
  held_frames_overflow:
    "The daemon sent more frames than can be held while an attach or a replacement is under way. Create a new connection.",
  not_attached: "The connection no longer follows its session, so it sent nothing. Attach again.",
  capability_not_proved:
    "The current attachment has not proved the capability that this needs. Attach to a daemon that has it.",
  capability_not_offered: "The daemon does not offer the capability that this needs. Upgrade it, or do without.",
  session_replaced:
    "Another conversation took the session's place while the connection was away. Read the session, and decide what to send.",
  recovery_failed: "The connection to the daemon was lost, and could not be restored in time. Check the daemon.",
  too_many_waiting_commands: "Too many commands already wait for the connection to recover. Wait for them.",
  connection_disposed: "The connection was disposed. Create a new one.",
  aborted: "The caller's signal ended the wait.",
} as const;

/** The codes of a {@link DaemonAgentConnectionError}. */
export type DaemonAgentConnectionErrorCode = keyof typeof CONNECTION_ERROR_MESSAGES;

/** A connection could not attach, or would not act on what it cannot be sure of. */
export class DaemonAgentConnectionError extends HoldfastError<DaemonAgentConnectionErrorCode> {
  override name = "DaemonAgentConnectionError";

  constructor(code: DaemonAgentConnectionErrorCode, options?: HoldfastErrorOptions) {
    super(code, CONNECTION_ERROR_MESSAGES[code], options);
  }
}
