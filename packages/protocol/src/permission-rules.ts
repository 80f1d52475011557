import { anyOf, anyText, type Check, fields, oneOf, optional } from "./checks.js";
import { id, permissionRules, route } from "./common-fields.js";
import type { SessionStatus } from "./control.js";
import { type CommandsOf, command, typeOf } from "./descriptor.js";
import type { ApprovalPolicy, DecidingRule } from "./permissions.js";

/** The offer of {@link PermissionRuleCommands}, of `permissions` in other commands, and of an answer's `save`. */
export const PERMISSION_RULES = "permission_rules_v1";

/** A tool to try the rules on. */
export type RuleSubject =
  | { command: string }
  | { kind: "read" | "edit" | "delete" | "move" | "search"; path: string }
  | { kind: "fetch"; url: string }
  /** `tool` is `SERVER/TOOL`. */
  | { kind: "mcp"; tool: string };

/** What a session's rules and policy would do with a request. */
export interface RuleExplanation {
  effect: "allow" | "ask" | "deny";
  /** Absent if no rule decides. */
  rule?: DecidingRule;
  /** The session's policy, which takes what no rule decides. */
  approve: ApprovalPolicy;
  /** Why, in a sentence. */
  reason: string;
}

const subject: Check<RuleSubject> = anyOf(
  fields({ command: anyText }),
  fields({ kind: oneOf("read", "edit", "delete", "move", "search"), path: anyText }),
  fields({ kind: oneOf("fetch"), url: anyText }),
  fields({ kind: oneOf("mcp"), tool: anyText }),
);

const permissionRuleCommands = {
  /** Removes and then adds rules of a session, all or none. A request that already waits goes on waiting. */
  change_rules: command({
    capability: PERMISSION_RULES,
    params: fields({ ...route, add: optional(permissionRules), remove: optional(permissionRules) }),
    result: typeOf<SessionStatus>(),
    effect: "journaled",
    answersLate: false,
    actsOnConversation: false,
  }),
  /** Judges a tool by the session's rules and policy, without any turn's. It runs nothing. */
  explain_rules: command({
    capability: PERMISSION_RULES,
    params: fields({ ...route, subject }),
    result: typeOf<RuleExplanation>(),
    effect: "read",
    answersLate: false,
    actsOnConversation: false,
  }),
  /** The narrowest rules that together cover an open request. If no pattern can, there are none, and a `reason`. */
  suggest_rules: command({
    capability: PERMISSION_RULES,
    params: fields({ ...route, requestId: id }),
    result: typeOf<{ rules: string[]; reason?: string }>(),
    effect: "read",
    answersLate: false,
    actsOnConversation: false,
  }),
};
export default permissionRuleCommands;

/** The commands of `permission_rules_v1`. */
export type PermissionRuleCommands = CommandsOf<typeof permissionRuleCommands>;
