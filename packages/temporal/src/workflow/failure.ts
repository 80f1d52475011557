import { ApplicationFailure } from "@temporalio/workflow";
import { FAILURE_TYPE, type FailureDetails } from "../contract.js";

/**
 * A call or a turn failed. Outside the workflow it is an `ApplicationFailure` of the type `SessionFailure`, whose first
 * detail has these fields. It is not retryable, so that no retry policy of the workflow's sends the prompt again.
 */
export class SessionFailure extends ApplicationFailure {
  /** Such as `host_gone`, or one of the SDK's, such as `session_lost`. */
  readonly code: string;
  /** It is false only if the open failed, or this prompt or steering message is known not to have reached the agent. */
  readonly mayHaveBeenDelivered: boolean;
  readonly host: string;

  constructor(message: string, details: FailureDetails) {
    super(message, FAILURE_TYPE, true, [details]);
    this.code = details.code;
    this.mayHaveBeenDelivered = details.mayHaveBeenDelivered;
    this.host = details.host;
  }
}
