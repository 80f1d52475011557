/** What each attempt of a host's activity has around it: heartbeats, and failures that are fit for a history. */
import { setTimeout as sleep } from "node:timers/promises";
import { DaemonCommandError, type HoldfastClient, HoldfastError } from "@holdfast/agent-connection";
import { type ApplicationFailure, Context } from "@temporalio/activity";
import { FAILURE_TYPE, type FailureDetails, HOST_GONE_MESSAGE } from "../contract.js";
import { expectedFailure, isPassing } from "./errors.js";

/** How long a daemon that does not start is tried before its host counts as gone. */
const DAEMON_TIMEOUT_MS = 60_000;
const DAEMON_RETRY_MS = 1_000;
/** A timer that is set for longer fires at once. */
const MAX_HEARTBEAT_INTERVAL_MS = 2 ** 31 - 1;

export async function runAttempt<Result>(
  host: string,
  client: HoldfastClient,
  work: () => Promise<Result>,
): Promise<Result> {
  const context = Context.current();
  const interval = Math.min(
    (context.info.heartbeatTimeoutMs || Number.POSITIVE_INFINITY) / 4,
    MAX_HEARTBEAT_INTERVAL_MS,
  );
  const heartbeats = setInterval(() => context.heartbeat(), interval);
  const failing = async (error: unknown): Promise<never> => {
    throw await failureOf(error, host, client, context);
  };
  // Whatever the reason, only this attempt ends. The turn goes on.
  const stopped = context.cancelled.catch(() => {
    throw interrupted();
  });
  try {
    return await Promise.race([stopped, work().catch(failing)]);
  } finally {
    clearInterval(heartbeats);
  }
}

function interrupted(): ApplicationFailure {
  return expectedFailure({ message: "This attempt was interrupted. The next one joins it.", type: "Interrupted" });
}

async function failureOf(
  error: unknown,
  host: string,
  client: HoldfastClient,
  context: Context,
): Promise<ApplicationFailure> {
  const signal = context.cancellationSignal;
  if (signal.aborted) return interrupted();
  const final = (message: string, code: string, mayHaveBeenDelivered: boolean): ApplicationFailure =>
    expectedFailure({
      message,
      type: FAILURE_TYPE,
      nonRetryable: true,
      details: [{ code, mayHaveBeenDelivered, host } satisfies FailureDetails],
    });
  if (!(error instanceof HoldfastError)) {
    // Only the SDK's errors are known to hold no path or payload.
    context.log.error("An activity failed.", { error });
    return final("The host's worker failed to handle the call. Its stderr gives the cause.", "internal_error", true);
  }
  const { message, code, mayHaveBeenDelivered } = error;
  if (isPassing(error)) {
    return (await daemonAnswers(client, signal))
      ? interrupted()
      : final(HOST_GONE_MESSAGE, "host_gone", mayHaveBeenDelivered);
  }
  const field = error instanceof DaemonCommandError && error.field ? ` The field is ${error.field}.` : "";
  return final(message + field, code, mayHaveBeenDelivered);
}

async function daemonAnswers(client: HoldfastClient, signal: AbortSignal): Promise<boolean> {
  for (const end = performance.now() + DAEMON_TIMEOUT_MS; performance.now() < end; ) {
    if (await client.daemonStatus().catch(() => false)) return true;
    await sleep(DAEMON_RETRY_MS, undefined, { signal });
  }
  return false;
}
