/** 0.2.0 knows no rules, so the store shows it a policy that allows nothing which they would stop. */
import type { ApprovalPolicy } from "@holdfast/protocol";
import type { Draft } from "./draft.js";
import { policyOf, restricts } from "./policy.js";
import { noticeOf } from "./rules.js";

function withoutRules(policy: ApprovalPolicy): ApprovalPolicy {
  return policy === "none" ? "none" : "ask";
}

/** Runs after every decision, so that a rule and the stand-ins for it are in one commit. */
export function keepStandIns(draft: Draft): void {
  const { record, prompts } = draft.model;
  const isRestricted = restricts(record.rules);
  // Allow rules need no stricter policy, but the stand-in shows later whether 0.2.0 was given another.
  const hasRules = record.rules || prompts.some(({ rules }) => rules);
  const standIn = isRestricted ? withoutRules(record.approve) : hasRules ? record.approve : undefined;
  if (standIn !== record.standIn) draft.setRecord({ standIn });
  for (const prompt of prompts) {
    // With no policy of its own, a prompt follows the session's stand-in.
    const needsOwn = restricts(prompt.rules) || (isRestricted && prompt.approve !== null);
    const own = needsOwn ? withoutRules(policyOf(record, prompt)) : undefined;
    if (own !== prompt.standIn) draft.setPrompt({ ...prompt, standIn: own });
  }
}

/** Logs what the store gave up as it was opened after a rollback. */
export function logPolicyNotice(draft: Draft): void {
  const notice = draft.model.record.policyNotice;
  if (!notice || notice.isLogged) return;
  draft.log({ type: "policy_narrowed", ...noticeOf(notice) });
  draft.setRecord({ policyNotice: { ...notice, isLogged: true } });
}
