import {
  type AuthMethodSummary,
  type DaemonErrorCode,
  type Failure,
  isRecord,
  type PermissionRequest,
  type SessionUsage,
} from "@holdfast/protocol";
import type { AgentProfile } from "@holdfast/store";

export const ACP_VERSION = 1;
const AUTH_REQUIRED = -32000;
/** How much of an agent's own words a status keeps. */
const MAX_QUOTE_CHARS = 2000;
const MAX_OFFERS_CHARS = 16 * 1024;

export function objectOr(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}

export function quote(value: unknown): string {
  return (typeof value === "string" ? value : (JSON.stringify(value) ?? "nothing")).slice(0, MAX_QUOTE_CHARS);
}

/** The result of `initialize`, unless it is malformed or for another version of ACP. */
export function readProfile(result: unknown): AgentProfile | undefined {
  if (!isRecord(result) || result.protocolVersion !== ACP_VERSION) return undefined;
  const capabilities = objectOr(result.agentCapabilities);
  const offers = { capabilities, meta: objectOr(result._meta) };
  const resumes = isRecord(objectOr(capabilities.sessionCapabilities).resume);
  const { image, audio, embeddedContext } = objectOr(capabilities.promptCapabilities);
  return {
    // A resume replays nothing, so nothing old can be taken for new.
    restoreBy: resumes ? "resume" : capabilities.loadSession === true ? "load" : null,
    takesImages: image === true,
    takes: [...(audio === true ? ["audio"] : []), ...(embeddedContext === true ? ["resource"] : [])],
    authMethods: Array.isArray(result.authMethods) ? result.authMethods.flatMap(readAuthMethod) : [],
    info: readAgentInfo(result.agentInfo),
    offers: JSON.stringify(offers).length <= MAX_OFFERS_CHARS ? offers : undefined,
  };
}

function readAgentInfo(agentInfo: unknown): AgentProfile["info"] {
  const { name, title, version } = objectOr(agentInfo);
  const text = (value: unknown): string | undefined => (typeof value === "string" ? quote(value) : undefined);
  return typeof name === "string" ? { name: quote(name), title: text(title), version: text(version) } : undefined;
}

function readAuthMethod(method: unknown): AuthMethodSummary[] {
  const { id, name, description } = objectOr(method);
  if (typeof id !== "string") return [];
  const described = typeof description === "string" ? { description: quote(description) } : {};
  return [{ id: quote(id), name: quote(name ?? id), ...described }];
}

export function needsLogin(error: unknown): boolean {
  return objectOr(error).code === AUTH_REQUIRED;
}

/** An error response in the agent's own words. */
export function describeError(method: string, error: unknown): string {
  const { code, message, data } = objectOr(error);
  if (typeof message !== "string") return `The agent answered ${method} with a malformed error: ${quote(error)}`;
  const more = data == null ? "" : ` ${quote(data)}`;
  return `The agent answered ${method} with error ${quote(code)}: ${quote(message)}${more}`;
}

/** An error response as a failure with `code`, unless it asks for a login. */
export function failureOf(method: string, error: unknown, code: DaemonErrorCode, profile: AgentProfile): Failure {
  const detail = describeError(method, error);
  return needsLogin(error)
    ? { code: "authentication_required", detail, authMethods: profile.authMethods }
    : { code, detail };
}

/** The parameters of `session/request_permission`, unless they are malformed or for another session. */
export function readPermission(
  params: unknown,
  agentSessionId: string,
): Omit<PermissionRequest, "requestId"> | undefined {
  const { sessionId, toolCall, options } = objectOr(params);
  const isOption = (option: unknown): boolean =>
    isRecord(option) && [option.optionId, option.name, option.kind].every((field) => typeof field === "string");
  const valid =
    sessionId === agentSessionId &&
    typeof objectOr(toolCall).toolCallId === "string" &&
    Array.isArray(options) &&
    options.every(isOption);
  return valid ? ({ toolCall, options } as Omit<PermissionRequest, "requestId">) : undefined;
}

/** A form elicitation as a request whose one option declines, unless it is malformed, of another mode or for another session. */
export function readForm(params: unknown, agentSessionId: string): Omit<PermissionRequest, "requestId"> | undefined {
  const { sessionId = agentSessionId, toolCallId, mode, message, requestedSchema: schema } = objectOr(params);
  if (sessionId !== agentSessionId || mode !== "form" || typeof message !== "string" || !isRecord(schema))
    return undefined;
  return {
    toolCall: { toolCallId: typeof toolCallId === "string" ? toolCallId : "form", title: message },
    options: [{ optionId: "decline", name: "Decline", kind: "reject_once" }],
    form: { message, schema },
  };
}

export function usageIn({ used, size, cost }: Record<string, unknown>): SessionUsage {
  const { amount, currency } = objectOr(cost);
  return {
    ...(typeof used === "number" && typeof size === "number" && { used, size }),
    ...(typeof amount === "number" &&
      typeof currency === "string" && { cost: { amount, currency: currency.slice(0, 16) } }),
  };
}
