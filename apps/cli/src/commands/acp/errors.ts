import { RequestError } from "@agentclientprotocol/sdk";
import { type CliError, withNextStep } from "../../failure.js";

/**
 * The code of every failure that ACP has none for. Some clients answer "not found", "invalid params" or "internal error"
 * to a load by quietly making a new session, which must never stand in for a lost one.
 */
const REFUSED = -32050;

const RPC_CODES: Readonly<Record<string, number>> = {
  authentication_required: -32000,
  unknown_session: -32002,
  invalid_params: -32602,
  option_rejected: -32602,
  unsupported_content: -32602,
};

/** An editor may show only the message, so that has the cause and the next step too. */
export function requestError(failure: CliError): RequestError {
  const { code, message, context } = failure;
  const text = withNextStep(failure, `${message} (${code})`);
  const { mayHaveBeenDelivered, authMethods } = context;
  return new RequestError(RPC_CODES[code] ?? REFUSED, text, { code, mayHaveBeenDelivered, authMethods });
}
