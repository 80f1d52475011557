import { CliError, promptFailure } from "../failure.js";
import { sessionArgument, shellQuote } from "./text.js";

/** A failure to steer, which says what became of the message. */
export function steerFailure(error: unknown, wasSent: boolean, name: string): CliError {
  const { code, message, context } = promptFailure(error, wasSent);
  const fate = context.mayHaveBeenDelivered ? "may have reached the agent" : "was not delivered";
  const prompt = `holdfast prompt --session=${shellQuote(name)}`;
  const hints: Record<string, string> = {
    no_running_turn: `Send it with: ${prompt} TEXT`,
    steering_too_late: `Send it with: ${prompt} TEXT`,
    steering_unsupported: `Cancel the turn and send it with: ${prompt} --interrupt TEXT`,
    steering_failed: `See why with: holdfast log ${sessionArgument(name)}`,
  };
  return new CliError(code, `The message ${fate}. ${message}`, { ...context, next: context.next ?? hints[code] });
}
