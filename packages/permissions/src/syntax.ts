export { parseRule } from "./rule.js";
export { RuleSyntaxError } from "./rule-error.js";
