import * as sdk from "@holdfast/agent-connection";

/** Why a run did not complete. Its message is fixed text, so it holds no id. */
export class Failure extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Only Holdfast's SDK promises errors without ids, so the message of any other error is dropped. */
export function failureOf(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (sdk.HoldfastError && error instanceof sdk.HoldfastError) return new Failure(error.code, error.message);
  return new Failure("failed", "The SDK failed with an error that may hold ids, so it is not shown. Check the daemon.");
}

/** The failure for a daemon's code, with the SDK's message and never the daemon's. */
export function failureFor(code: string | undefined): Failure {
  if (sdk.DaemonCommandError) return failureOf(new sdk.DaemonCommandError({ code: code ?? "command_failed" }));
  return new Failure("command_failed", "The daemon refused the command. Check its log.");
}
