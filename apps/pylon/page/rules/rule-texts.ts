/** Rules as they are edited: for each effect, one rule a line. */
import { parseRule, RuleSyntaxError } from "@holdfast/permissions/syntax";

export const EFFECTS = ["allow", "ask", "deny"] as const;
export type Effect = (typeof EFFECTS)[number];
export type RuleTexts = Record<Effect, string>;
export type Rules = Record<Effect, string[]>;

export const NO_RULES: RuleTexts = { allow: "", ask: "", deny: "" };

export function byEffect<Value>(make: (effect: Effect) => Value): Record<Effect, Value> {
  return { allow: make("allow"), ask: make("ask"), deny: make("deny") };
}

function linesOf(text: string): string[] {
  return text.split("\n").map((line) => line.trim());
}

export function rulesOf(texts: RuleTexts): Rules {
  return byEffect((effect) => [...new Set(linesOf(texts[effect]).filter(Boolean))]);
}

/** Why the first line that is no rule does not parse. */
export function problemOf(text: string): string | undefined {
  for (const [index, line] of linesOf(text).entries()) {
    try {
      if (line) parseRule(line);
    } catch (error) {
      if (!(error instanceof RuleSyntaxError)) throw error;
      return `Line ${index + 1}: ${error.problem}`;
    }
  }
}

export function hasProblem(texts: RuleTexts): boolean {
  return EFFECTS.some((effect) => problemOf(texts[effect]));
}
