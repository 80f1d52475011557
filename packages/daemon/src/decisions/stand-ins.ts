/** 0.2.0 knows no rules or limits, so the store shows it a policy that allows nothing which they would stop. */

import type { ApprovalPolicy } from "@holdfast/protocol";
import type { PromptRecord, SessionOutline } from "@holdfast/store";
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
  const standIn = standInOf(record, prompts);
  if (standIn !== record.standIn) draft.setRecord({ standIn });
  for (const prompt of prompts) {
    // With no policy of its own, a prompt follows the session's stand-in.
    const needsOwn =
      prompt.limits !== undefined || restricts(prompt.rules) || (isRestricted && prompt.approve !== null);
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

/** What 0.2.0 must read as the session's policy, if it has rules. */
export function standInOf(
  { approve, rules }: SessionOutline["record"],
  prompts: readonly PromptRecord[] = [],
): ApprovalPolicy | undefined {
  if (restricts(rules)) return withoutRules(approve);
  // Allow rules need no stricter policy, but the stand-in shows later whether 0.2.0 was given another.
  return rules || prompts.some((prompt) => prompt.rules) ? approve : undefined;
}
