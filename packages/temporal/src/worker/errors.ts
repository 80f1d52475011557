import { HoldfastError } from "@holdfast/agent-connection";
import { ApplicationFailure } from "@temporalio/activity";

/** A failure that is no fault of the worker's, so that it logs no warning. Its stack would put the host's paths in a history. */
export function expectedFailure(options: Parameters<typeof ApplicationFailure.create>[0]): ApplicationFailure {
  return Object.assign(ApplicationFailure.create({ ...options, category: "BENIGN" }), { stack: "" });
}

/** A `catch` handler that gives nothing for these codes, and throws all else. */
export function ignoring(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof HoldfastError && codes.includes(error.code)) return undefined;
    throw error;
  };
}

/** These say only that the way to the daemon broke. Every activity is safe to run again after one. */
const PASSING_CODES: readonly string[] = [
  "attach_interrupted",
  "command_result_uncertain",
  "connect_failed",
  "connect_timeout",
  "connection_lost",
  "daemon_not_running",
  "daemon_program_not_found",
  "daemon_shutdown",
  "daemon_start_failed",
  "daemon_start_timeout",
  "daemon_updating",
  "hello_timeout",
  "not_attached",
  "not_connected",
  "recovery_failed",
  "request_timeout",
  "snapshot_timeout",
  "store_unavailable",
  "transport_reset",
];

export function isPassing(error: unknown): boolean {
  return error instanceof HoldfastError && PASSING_CODES.includes(error.code);
}
