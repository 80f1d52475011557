import { CapabilityError, DaemonCommandError, HoldfastError } from "@holdfast/agent-connection";
import { ConfigError } from "@holdfast/config";

export const EXIT = {
  done: 0,
  failed: 1,
  usage: 2,
  timeout: 3,
  noSuchSession: 4,
  permissionDenied: 5,
  lostOrBlocked: 6,
  incompatible: 7,
  interrupted: 130,
} as const;

export const PERMISSION_RULES = "permission_rules_v1";
export const TURN_BUDGETS = "turn_budgets_v1";
const FILE_CAPABILITIES: readonly string[] = ["turn_changes_v1", "turn_undo_v1", "worktrees_v1"];
const REPLACE_DAEMON =
  "Sessions go on if you stop it, and the next command starts the installed one: holdfast daemon stop";

/** Every other code exits as `failed`. */
const EXIT_BY_CODE: Readonly<Record<string, number>> = {
  usage: EXIT.usage,
  invalid_command: EXIT.usage,
  invalid_config: EXIT.usage,
  invalid_file: EXIT.usage,
  untrusted_file: EXIT.usage,
  mcp_mismatch: EXIT.usage,
  startup_mismatch: EXIT.usage,
  system_prompt_fixed: EXIT.usage,
  agent_mismatch: EXIT.usage,
  worktree_mismatch: EXIT.usage,
  correlation_id_conflict: EXIT.usage,
  invalid_cursor: EXIT.usage,
  invalid_rule: EXIT.usage,
  unknown_rule: EXIT.usage,
  rules_too_large: EXIT.usage,
  timeout: EXIT.timeout,
  unknown_session: EXIT.noSuchSession,
  permission_denied: EXIT.permissionDenied,
  session_lost: EXIT.lostOrBlocked,
  session_blocked: EXIT.lostOrBlocked,
  capability_unavailable: EXIT.incompatible,
  incompatible_daemon: EXIT.incompatible,
  unsupported_protocol: EXIT.incompatible,
  unknown_command: EXIT.incompatible,
  lifecycle_contract_unmet: EXIT.incompatible,
  store_too_new: EXIT.incompatible,
  interrupted: EXIT.interrupted,
  cancelled: EXIT.interrupted,
};

/** What the CLI adds to an error. Unlike the SDK it is the operator's tool, so it names sessions and paths. */
export interface FailureContext {
  detail?: string;
  /** The next step, often a command. */
  next?: string;
  mayHaveBeenDelivered?: boolean;
  authMethods?: DaemonCommandError["authMethods"];
}

/** An entry of the failure journal. */
export interface FailureEvent {
  type: "provider.event.failed";
  at: string;
  command: string;
  cause: string;
  detail: string;
  next: string;
  session?: string;
  provider?: string;
  event?: string;
}

export class CliError extends Error {
  /** It is a prompt's failure, so its text says what became of the prompt. */
  isPromptFailure = false;

  constructor(
    readonly code: string,
    message: string,
    readonly context: FailureContext = {},
  ) {
    super(message);
  }

  get exitCode(): number {
    return EXIT_BY_CODE[this.code] ?? EXIT.failed;
  }

  /** The same failure, with what it did not know yet. */
  with({ detail, next }: FailureContext): CliError {
    const { context } = this;
    const added = { detail: context.detail ?? detail, next: context.next ?? next };
    const failure = new CliError(this.code, this.message, { ...context, ...added });
    failure.isPromptFailure = this.isPromptFailure;
    return failure;
  }
}

export function usageError(message: string, next?: string): CliError {
  return new CliError("usage", message, { next });
}

export function describeFailure(error: unknown): CliError {
  if (error instanceof CliError) return error;
  if (error instanceof ConfigError) return new CliError(error.code, error.message, error.hints);
  if (!(error instanceof HoldfastError)) {
    return new CliError("unexpected_error", error instanceof Error ? error.message : String(error));
  }
  const context: FailureContext = { mayHaveBeenDelivered: error.mayHaveBeenDelivered };
  if (error instanceof CapabilityError) context.detail = `Missing: ${error.capabilities.join(", ")}`;
  if (error instanceof CapabilityError && error.capabilities.includes(PERMISSION_RULES)) {
    context.next = `This daemon is too old to enforce permission rules, whether from options or from the config.\n${REPLACE_DAEMON}`;
  }
  if (error instanceof CapabilityError && error.capabilities.some((name) => FILE_CAPABILITIES.includes(name))) {
    context.next = `This daemon is too old for diffs, undo and worktrees.\n${REPLACE_DAEMON}`;
  }
  if (error instanceof CapabilityError && error.capabilities.includes(TURN_BUDGETS)) {
    context.next = `This daemon is too old to keep a turn's limits.\n${REPLACE_DAEMON}`;
  }
  if (error instanceof DaemonCommandError) {
    context.authMethods = error.authMethods;
    if (error.field) context.detail = `Field: ${error.field}`;
    if (error.authMethods?.length)
      context.next = `Ways to log in: ${error.authMethods.map(({ name }) => name).join(", ")}`;
  }
  return new CliError(error.code, error.message, context);
}

/** The failure of a prompt. One that was sent may have been delivered, unless the error proves otherwise. */
export function promptFailure(error: unknown, wasSent: boolean): CliError {
  const { code, message, context } = describeFailure(error);
  const failure = new CliError(code, message, {
    ...context,
    mayHaveBeenDelivered: wasSent && context.mayHaveBeenDelivered !== false,
  });
  failure.isPromptFailure = true;
  return failure;
}

/** A failure as the user reads it. */
export function failureText(failure: CliError): string {
  return withNextStep(failure, `holdfast: ${failure.message} (${failure.code})`);
}

/** A failure's message, or another first line, with its detail and next step below. */
export function withNextStep({ message, context, isPromptFailure }: CliError, firstLine: string = message): string {
  const delivery = context.mayHaveBeenDelivered
    ? "The prompt may have been delivered. Read the session's log before you send it again."
    : "The prompt was not delivered by this attempt.";
  return [firstLine, context.detail, isPromptFailure && delivery, context.next].filter(Boolean).join("\n");
}
