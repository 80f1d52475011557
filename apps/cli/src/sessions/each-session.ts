/** One action on several sessions, where a failure stops no other. */
import type { HoldfastClient } from "@holdfast/agent-connection";
import type { Context } from "../context.js";
import { explain } from "../explain.js";
import { CliError, describeFailure, EXIT } from "../failure.js";
import type { Report, SessionAction } from "./session-report.js";

/** An agent can take seconds to start or stop, but hundreds at once would swamp the machine. */
const MAX_AT_ONCE = 4;

/** Prints a result or a failure for each name, in their order, and gives the exit code of the first failure. */
export async function actOnEach(
  context: Context,
  client: HoldfastClient,
  names: readonly string[],
  act: SessionAction,
  fallbackStep?: (name: string) => string,
): Promise<number> {
  const { output } = context;
  // A reader such as head must not leave the work half done.
  output.outliveReader();

  async function attempt(name: string): Promise<Report | CliError> {
    try {
      return await act(client, context.sessionName(name));
    } catch (error) {
      context.subject = name;
      return (await explain(describeFailure(error), context)).with({ next: fallbackStep?.(name) });
    }
  }

  const waiting = names.entries();
  const outcomes = new Map<number, Report | CliError>();
  let printed = 0;
  let exitCode: number = EXIT.done;
  async function work(): Promise<void> {
    for (const [index, name] of waiting) {
      outcomes.set(index, await attempt(name));
      for (let outcome = outcomes.get(printed); outcome; outcome = outcomes.get(++printed)) {
        if (outcome instanceof CliError) {
          output.sessionFailure(names[printed] as string, outcome);
          exitCode ||= outcome.exitCode;
        } else output.result(outcome.value, outcome.text);
      }
    }
  }
  await Promise.all(Array.from({ length: MAX_AT_ONCE }, work));
  return exitCode;
}
