import { parseRule } from "./rule.js";
import type { Context, Rules, ToolCall, Verdict } from "./types.js";

/** What the rules say of a tool call. It reads no pattern yet, so none allows, and each that restricts leaves doubt. */
export function judge(rules: Rules, tool: ToolCall, _context: Context): Verdict {
  for (const effect of ["deny", "ask", "allow"] as const) {
    for (const { text, kind, pattern } of (rules[effect] ?? []).map(parseRule)) {
      if (!pattern && kind === tool.kind) return { effect, rule: { effect, text }, reason: `${text} matches.` };
      if (effect !== "allow") return { effect: "doubt", rule: { effect, text }, reason: `${text} could apply.` };
    }
  }
  return { effect: "unmatched", reason: "No rule matches." };
}
