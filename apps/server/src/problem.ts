import { STATUS_CODES } from "node:http";
import { CapabilityError, DaemonCommandError, HoldfastError } from "@holdfast/agent-connection";
import type { z } from "zod";
import type { Problem } from "./schemas.js";

export const PROBLEM_TYPE = "application/problem+json";

/** A refusal by the server itself. Unlike the SDK's errors, its message may name a file or a field. */
export class ServerError extends Error {
  override name = "ServerError";

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** The first match counts. Any other code says that the session's state does not allow the request, which is 409. */
const STATUSES: readonly [status: number, codes: RegExp][] = [
  [400, /^(usage|invalid_(request|command|cursor|form|rule)|unknown_(agent|base|rule|permission_option))$/],
  [400, /^(ambiguous_answer|directory_not_found|rules_too_large|unsupported_content)$/],
  [401, /^unauthorized$/],
  [403, /^(host_not_allowed|origin_not_allowed|untrusted_file)$/],
  [404, /^unknown_(route|session|permission)$/],
  [405, /^method_not_allowed$/],
  [413, /^(body|frame)_too_large$/],
  [429, /^queue_full$/],
  [500, /^(internal_error|unexpected_error|command_failed|home_unusable|store_.*)$/],
  [501, /^(capability_unavailable|incompatible_daemon|unknown_command)$/],
  [502, /^(agent_error|agent_start_.*|steering_failed)$/],
  [503, /^(too_many_requests|daemon_.*|connect.*|not_connected|client_closed|(hello|request)_timeout)$/],
];

export function problemOf(error: unknown): z.infer<typeof Problem> {
  const isKnown = error instanceof HoldfastError || error instanceof ServerError;
  if (!isKnown) console.error(error);
  const code: string = isKnown ? error.code : "internal_error";
  const status = STATUSES.find(([, codes]) => codes.test(code))?.[0] ?? 409;
  return {
    type: "about:blank",
    title: STATUS_CODES[status] ?? "Error",
    status,
    detail: isKnown ? error.message : "The server failed to handle the request. Its stderr gives the cause.",
    code,
    // Nothing is known of a failure that was not foreseen.
    mayHaveBeenDelivered: error instanceof HoldfastError ? error.mayHaveBeenDelivered : !isKnown,
    ...(error instanceof CapabilityError && { capabilities: [...error.capabilities] }),
    ...(error instanceof DaemonCommandError && { field: error.field, authMethods: error.authMethods }),
  };
}

export function problemResponse(error: unknown, headers?: Record<string, string>): Response {
  const problem = problemOf(error);
  return new Response(JSON.stringify(problem), {
    status: problem.status,
    headers: { "content-type": PROBLEM_TYPE, ...headers },
  });
}
