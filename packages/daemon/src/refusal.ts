import { DAEMON_ERROR_MESSAGES, type DaemonErrorCode, type ErrorInfo, type Failure } from "@holdfast/protocol";

/** A command's typed failure. Whoever throws one has changed nothing. */
export class Refusal extends Error {
  readonly info: ErrorInfo;

  constructor(code: ErrorInfo["code"], extra: Omit<ErrorInfo, "code"> = {}) {
    super(DAEMON_ERROR_MESSAGES[code as DaemonErrorCode] ?? DAEMON_ERROR_MESSAGES.internal_error);
    this.info = { mayHaveBeenDelivered: false, ...extra, code };
  }

  /** The failure without its details, which may name paths and quote the agent. */
  static of({ code, authMethods }: Failure, mayHaveBeenDelivered: boolean): Refusal {
    return new Refusal(code, { authMethods, mayHaveBeenDelivered });
  }
}
