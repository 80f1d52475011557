/** What the user chose for a session's permission requests, and for a prompt's. */
import type { ApprovalPolicy, PermissionRules } from "@holdfast/protocol";
import type { PromptRecord, SessionRecord } from "@holdfast/store";

type TurnChoice = Pick<PromptRecord, "approve" | "rules">;

/** The policy that takes what no rule decides. */
export function policyOf(record: SessionRecord, prompt?: TurnChoice): ApprovalPolicy {
  return prompt?.approve ?? record.approve;
}

/** Whether any of these rules asks or denies. */
export function restricts(rules: PermissionRules | undefined): boolean {
  return Boolean(rules?.ask?.length || rules?.deny?.length);
}

/** Whether the user's choice holds only if the agent asks: in `prompt`'s turn, or else in the session. The default `ask` is no choice. */
export function needsAsking(record: SessionRecord, prompt?: TurnChoice): boolean {
  if (restricts(record.rules) || restricts(prompt?.rules)) return true;
  const policy = policyOf(record, prompt);
  return policy === "ask" ? Boolean(prompt?.approve || record.isApproveChosen) : policy !== "all";
}
