/** A session's permission rules, as lists. */
import { joinRules, RULE_EFFECTS } from "@holdfast/permissions/syntax";
import { MAX_RULES, MAX_RULES_LENGTH, type PermissionRules, type PolicyNotice } from "@holdfast/protocol";
import { Refusal } from "../refusal.js";
import type { Draft } from "./draft.js";

function without(rules: PermissionRules, others: PermissionRules): PermissionRules {
  const rest = RULE_EFFECTS.map((effect) => {
    const unwanted = new Set(others[effect]);
    return { [effect]: rules[effect]?.filter((rule) => !unwanted.has(rule)) };
  });
  return joinRules(...rest) ?? {};
}

export function countRules(rules: PermissionRules): number {
  return RULE_EFFECTS.reduce((count, effect) => count + (rules[effect]?.length ?? 0), 0);
}

/** Rules are stored with a record that most decisions write, so their whole size is bounded too. */
export function refuseTooMany(rules: PermissionRules): void {
  const isTooLong = (): boolean => Object.values(rules).flat().join("").length > MAX_RULES_LENGTH;
  if (countRules(rules) > MAX_RULES || isTooLong()) throw new Refusal("rules_too_large");
}

export function changeRules(
  draft: Draft,
  { add, remove = {} }: { add?: PermissionRules; remove?: PermissionRules },
): void {
  const before = draft.model.record.rules ?? {};
  for (const effect of RULE_EFFECTS) {
    const known = new Set(before[effect]);
    const index = remove[effect]?.findIndex((rule) => !known.has(rule)) ?? -1;
    if (index >= 0) throw new Refusal("unknown_rule", { field: `${effect}[${index}]` });
  }
  const rules = joinRules(without(before, remove), add) ?? {};
  const [added, removed] = [without(rules, before), without(before, rules)];
  if (countRules(added) + countRules(removed) === 0) return;
  if (draft.phase.state === "closed") throw new Refusal("session_closed");
  if (draft.phase.state === "external") throw new Refusal("session_external");
  refuseTooMany(rules);
  draft.setRecord({ rules: countRules(rules) > 0 ? rules : undefined });
  draft.log({ type: "rules_changed", added, removed });
}

export function noticeOf({ previous, removedAllow, detail }: PolicyNotice): PolicyNotice {
  return { previous, removedAllow, detail };
}
