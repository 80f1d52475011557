import type { DecidingRule, PermissionRules } from "@holdfast/agent-connection";

/** Each rule with its effect, in the order in which they win. */
export function listRules(rules: PermissionRules = {}): DecidingRule[] {
  return (["deny", "ask", "allow"] as const).flatMap(
    (effect) => rules[effect]?.map((text) => ({ effect, text })) ?? [],
  );
}

export function ruleText({ effect, text }: DecidingRule): string {
  return `${effect} ${text}`;
}

export function rulesText(rules: PermissionRules): string {
  return listRules(rules).map(ruleText).join(", ");
}
