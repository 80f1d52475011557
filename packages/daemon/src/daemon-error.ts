import { DAEMON_ERROR_MESSAGES, type DaemonErrorCode } from "@holdfast/protocol";

/** Why a daemon could not start, or had to stop. */
export class DaemonError extends Error {
  override readonly name: string = "DaemonError";
  readonly code: DaemonErrorCode;
  /** The cause, for the local operator. It may name paths. */
  readonly detail: string;

  constructor(code: DaemonErrorCode, detail: string) {
    super(DAEMON_ERROR_MESSAGES[code]);
    this.code = code;
    this.detail = detail;
  }
}
