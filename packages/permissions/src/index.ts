export { judge } from "./judge.js";
export { narrowestRules } from "./narrowest.js";
export { parseRule, RuleSyntaxError } from "./syntax.js";
export type { Context, Narrowest, Rules, ToolCall, Verdict } from "./types.js";
