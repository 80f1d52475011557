import type { SessionStatus } from "@holdfast/agent-connection";
import { table } from "./table.js";

/** Each option with its value and choices, and what is wanted of the agent beyond them. */
export function describeSettings({ settings, state }: SessionStatus): string {
  const { wanted = {}, offered = [] } = settings ?? {};
  const rest = new Map(Object.entries(wanted));
  const rows = offered.map(({ id, category, value, choices }) => {
    const key = rest.has(id) ? id : (category ?? id);
    const next = rest.get(key) ?? value;
    rest.delete(key);
    return [id, next === value ? value : `${value} (wanted: ${next})`, choices.map((each) => each.value).join(", ")];
  });
  for (const [key, value] of rest) rows.push([key, `(wanted: ${value})`]);
  if (rows.length > 0) return table([["KEY", "VALUE", "CHOICES"], ...rows]);
  return state === "new" ? "The agent tells its options once it has started." : "The agent offers no options.";
}
