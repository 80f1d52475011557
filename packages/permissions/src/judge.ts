import { allows, restricts } from "./match.js";
import { describe, type Part } from "./parts.js";
import { Paths } from "./paths.js";
import { readRequest } from "./request.js";
import { parseRule, type Rule } from "./rule.js";
import type { Context, Rules, ToolCall, Verdict } from "./types.js";

/** What the rules say of a tool call. It throws for a rule that does not parse, and for nothing that an agent sends. */
export function judge(rules: Rules, tool: ToolCall, context: Context): Verdict {
  const paths = new Paths(context);
  const parts = readRequest(tool, paths);
  const allowing = (rules.allow ?? []).map(parseRule);
  // ACP's `other` says nothing of what a tool does, so its kind is unknown until the user vouches for such tools.
  if (parts[0]?.kind === "other" && !rules.allow?.includes("other")) parts.push({ ...parts[0], kind: undefined });

  let doubt: Verdict | undefined;
  for (const effect of ["deny", "ask"] as const) {
    for (const rule of (rules[effect] ?? []).map(parseRule)) {
      const { text } = rule;
      for (const part of parts) {
        const match = restricts(rule, part, paths);
        if (match === "no" || (match === "maybe" && doubt)) continue;
        const reason = `The ${effect} rule ${text} ${match === "yes" ? "matches" : "could apply to"} ${describe(part.subject)}.`;
        if (match === "yes") return { effect, rule: { effect, text }, reason };
        doubt = { effect: "doubt", rule: { effect, text }, reason };
      }
    }
  }
  return doubt ?? allowance(allowing, parts, paths);
}

function allowance(rules: readonly Rule[], parts: readonly Part[], paths: Paths): Verdict {
  const needed = parts.filter(({ role }) => role === "needed");
  const used = new Set<string>();
  for (const part of needed) {
    const rule = rules.find((one) => allows(one, part, paths));
    if (!rule) {
      const noun = "why" in part.subject ? "pattern can allow" : `${part.kind} rule allows`;
      return { effect: "unmatched", reason: `No ${noun} ${describe(part.subject)}.` };
    }
    used.add(rule.text);
  }
  const [text] = used;
  if (text === undefined) return { effect: "unmatched", reason: "No rule matches." };
  return { effect: "allow", rule: { effect: "allow", text }, reason: `It is allowed by ${[...used].join(" and ")}.` };
}
