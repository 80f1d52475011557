/** What the rules, and then the policy, do with a tool. */
import { type Context, judge, type ToolCall } from "@holdfast/permissions";
import { joinRules } from "@holdfast/permissions/syntax";
import type { ApprovalPolicy, PermissionRules, RuleExplanation } from "@holdfast/protocol";
import type { PromptRecord, SessionRecord, StoredSession } from "@holdfast/store";
import { knownAgentOf } from "./known-agent.js";
import { policyOf } from "./policy.js";

/** What rules ask of the file system. */
export type Files = Pick<Context, "home" | "readLink">;

export interface Verdict extends RuleExplanation {
  /** A rule that asks or denies could apply, and the tool cannot be read well enough to tell. */
  isDoubtful?: boolean;
}

const READING_KINDS: readonly unknown[] = ["read", "search"];

export function contextOf(session: StoredSession, files: Files): Context {
  return { ...files, cwd: session.record.cwd, input: knownAgentOf(session)?.toolInput };
}

export function verdictOn(
  record: SessionRecord,
  prompt: PromptRecord | undefined,
  tool: ToolCall,
  context: Context,
): Verdict {
  const approve = policyOf(record, prompt);
  const byPolicy = policyEffect(approve, tool);
  if (!record.rules && !prompt?.rules) return { effect: byPolicy, approve, reason: "There are no rules." };
  const { effect, rule, reason } = judge(rulesInForce(record, prompt), tool, context);
  if (effect === "unmatched") return { effect: byPolicy, approve, reason };
  if (effect === "doubt") return { effect: byPolicy === "deny" ? "deny" : "ask", approve, reason, isDoubtful: true };
  return { effect, rule, approve, reason };
}

export function policyEffect(policy: ApprovalPolicy, { kind }: ToolCall): Verdict["effect"] {
  if (policy === "ask") return "ask";
  return policy === "all" || (policy === "reads" && READING_KINDS.includes(kind)) ? "allow" : "deny";
}

/** Whoever gives a turn `none` or `reads` means it, whatever the session allows. */
function rulesInForce({ rules }: SessionRecord, prompt: PromptRecord | undefined): PermissionRules {
  const isStrict = prompt?.approve === "none" || prompt?.approve === "reads";
  return joinRules(isStrict ? { ...rules, allow: [] } : rules, prompt?.rules) ?? {};
}
