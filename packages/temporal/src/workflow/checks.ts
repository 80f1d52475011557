/** Refuses bad arguments before they reach the workflow's history. */
import { ApplicationFailure } from "@temporalio/workflow";

/** However it is escaped, this much text fits in one of Temporal's payloads. */
const MAX_TEXT_LENGTH = 256 * 1024;

export function refuse(message: string): never {
  throw ApplicationFailure.nonRetryable(message, "InvalidArgument");
}

export function checkOptions(options: object, known: readonly string[]): void {
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined) refuse(`There is no option ${unknown}. The options are: ${known.join(", ")}.`);
}

const DURATION =
  /^\d*\.?\d+ *(ms|msecs?|milliseconds?|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?|y|yrs?|years?)?$/i;

/** Temporal would retry the workflow's task for ever at one that it cannot read, and takes 0 for no limit. */
export function checkDurations(durations: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(durations)) {
    if (value === undefined || (DURATION.test(String(value)) && Number.parseFloat(String(value)) > 0)) continue;
    refuse(`${name} must be a duration above 0, such as "30 seconds" or a number of milliseconds.`);
  }
}

export function checkText(text: unknown): void {
  if (typeof text !== "string" || text.length > MAX_TEXT_LENGTH) {
    refuse(`The text must be a string of up to ${MAX_TEXT_LENGTH} characters. Put more in a file on the host.`);
  }
}
