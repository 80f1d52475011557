import type { ElicitationSchema, PermissionOption, ToolCallUpdate } from "@agentclientprotocol/sdk";

/**
 * How permission requests are answered. `all` allows each once, `none` denies each, `reads` allows tools of
 * the kinds `read` and `search` and denies the rest, and `ask` waits for a client.
 */
export type ApprovalPolicy = "all" | "reads" | "none" | "ask";

/** Rules such as `read` or `execute(git push *)`. Deny wins over ask, ask over allow, and the policy takes the rest. */
export interface PermissionRules {
  allow?: readonly string[];
  ask?: readonly string[];
  deny?: readonly string[];
}

/** The rule that decided a request. */
export interface DecidingRule {
  effect: "allow" | "ask" | "deny";
  text: string;
}

/** What a session gave up because a release without rules was given a stricter policy for it, or may have been. */
export interface PolicyNotice {
  /** The policy that it had before. */
  previous: ApprovalPolicy;
  /** The allow rules that it no longer has. */
  removedAllow: readonly string[];
  /** What happened and what to do, for the user. */
  detail: string;
}

/** An agent's permission request, under an id that the daemon minted and never uses again. */
export interface PermissionRequest {
  requestId: string;
  toolCall: ToolCallUpdate;
  options: PermissionOption[];
  /** It is an ACP form elicitation, whose one option declines. Any policy but `ask` chooses that. */
  form?: { message: string; schema: ElicitationSchema };
}

/**
 * A client's answer. `allow` and `deny` choose the option of the kind `allow_once` or `reject_once`, and never
 * an `always` in its place: without one, `deny` answers `cancelled` and `allow` is refused. `content` fills in a form.
 * The same holds with several of a kind, unless one is a known agent's plain answer.
 */
export type PermissionAnswer = "allow" | "deny" | { optionId: string } | { content: FormContent };

/** A form's values, by its properties' names. */
export type FormContent = Record<string, string | number | boolean | string[]>;
