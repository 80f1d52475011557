export { joinRules, RULE_EFFECTS } from "./join-rules.js";
export { parseRule } from "./rule.js";
export { RuleSyntaxError } from "./rule-error.js";
