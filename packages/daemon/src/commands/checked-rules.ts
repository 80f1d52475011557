import { parseRule, RuleSyntaxError } from "@holdfast/permissions";
import { joinRules, RULE_EFFECTS } from "@holdfast/permissions/syntax";
import { MAX_RULE_LENGTH, type PermissionRules } from "@holdfast/protocol";
import { countRules, refuseTooMany } from "../decisions/rules.js";
import { Refusal } from "../refusal.js";

/** A client's rules without repeats, or nothing if there are none. It refuses what does not parse or is past a limit. */
export function checkedRules(given: PermissionRules = {}): PermissionRules | undefined {
  if (countRules(given) === 0) return undefined;
  refuseTooMany(given);
  for (const effect of RULE_EFFECTS) {
    for (const [index, text] of given[effect]?.entries() ?? []) {
      const field = `${effect}[${index}]`;
      if (text.length > MAX_RULE_LENGTH) throw new Refusal("rules_too_large", { field });
      try {
        parseRule(text);
      } catch (error) {
        throw error instanceof RuleSyntaxError ? new Refusal("invalid_rule", { field }) : error;
      }
    }
  }
  return joinRules(given);
}
