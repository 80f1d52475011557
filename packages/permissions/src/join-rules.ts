import type { Effect, Rules } from "./types.js";

export const RULE_EFFECTS = ["deny", "ask", "allow"] as const;

/** All the rules of these sets, each once, or nothing if there are none. */
export function joinRules(...sets: (Rules | undefined)[]): { [effect in Effect]?: string[] } | undefined {
  const lists = RULE_EFFECTS.flatMap((effect) => {
    const rules = new Set(sets.flatMap((set) => set?.[effect] ?? []));
    return rules.size > 0 ? [[effect, Array.from(rules)] as const] : [];
  });
  return lists.length > 0 ? Object.fromEntries(lists) : undefined;
}
