import {
  ActivityFailure,
  ApplicationFailure,
  type RetryPolicy,
  scheduleActivity,
  TimeoutFailure,
} from "@temporalio/workflow";
import {
  FAILURE_TYPE,
  type FailureDetails,
  HOST_GONE_MESSAGE,
  type HostActivities,
  queueOfHost,
  type SessionHandle,
} from "../contract.js";
import { SessionFailure } from "./failure.js";

export const DEFAULT_HEARTBEAT_TIMEOUT = "30 seconds";
const DEFAULT_HOST_TIMEOUT = "5 minutes";
export const RETRY: RetryPolicy = { initialInterval: "250 ms", maximumInterval: "5 seconds" };

type Name = keyof HostActivities;
type Arguments<Of extends Name> = Parameters<HostActivities[Of]>;
type Result<Of extends Name> = Awaited<ReturnType<HostActivities[Of]>>;

/** Calls one host's activities, and turns what they fail with into a `SessionFailure`. */
export class Host {
  constructor(readonly address: Pick<SessionHandle, "host" | "hostTimeout" | "heartbeatTimeout">) {}

  /** Tries until the host answers or is gone. Its failure cannot tell what the session's agent got. */
  async call<Of extends Name>(name: Of, ...args: Arguments<Of>): Promise<Result<Of>> {
    try {
      return await this.#schedule(name, args, RETRY);
    } catch (error) {
      throw this.#failureOf(error, name !== "holdfastOpen") ?? error;
    }
  }

  /** For a message with a new id. The first attempt stands alone, as only its failure can prove that nothing was sent. */
  async send<Of extends Name>(name: Of, ...args: Arguments<Of>): Promise<Result<Of>> {
    try {
      return await this.#schedule(name, args, { maximumAttempts: 1 });
    } catch (error) {
      const failure = this.#failureOf(error, false);
      if (failure) throw failure;
      return this.call(name, ...args);
    }
  }

  #schedule<Of extends Name>(name: Of, args: Arguments<Of>, retry: RetryPolicy): Promise<Result<Of>> {
    const { host, hostTimeout, heartbeatTimeout } = this.address;
    return scheduleActivity(name, args, {
      taskQueue: queueOfHost(host),
      // This holds for each attempt, and ends the retries.
      scheduleToStartTimeout: hostTimeout ?? DEFAULT_HOST_TIMEOUT,
      heartbeatTimeout: heartbeatTimeout ?? DEFAULT_HEARTBEAT_TIMEOUT,
      // Temporal wants a bound. A longer turn is joined by the next attempt.
      startToCloseTimeout: "7 days",
      cancellationType: "TRY_CANCEL",
      retry,
    });
  }

  #failureOf(error: unknown, mayHaveBeenDelivered: boolean): SessionFailure | undefined {
    const { host } = this.address;
    const cause = error instanceof ActivityFailure ? error.cause : undefined;
    if (cause instanceof TimeoutFailure && cause.timeoutType === "SCHEDULE_TO_START") {
      return new SessionFailure(HOST_GONE_MESSAGE, { code: "host_gone", mayHaveBeenDelivered, host });
    }
    if (!(cause instanceof ApplicationFailure) || cause.type !== FAILURE_TYPE) return undefined;
    const details = cause.details?.[0] as FailureDetails;
    return new SessionFailure(cause.message, {
      ...details,
      mayHaveBeenDelivered: mayHaveBeenDelivered || details.mayHaveBeenDelivered,
    });
  }
}
