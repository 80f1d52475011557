/** What `health` finds, and how findings of one kind are shown as one. */
import type { FailureEvent } from "../failure.js";

export interface Finding extends Partial<Omit<FailureEvent, "type">> {
  type: string;
  detail: string;
  next: string;
  /** The findings of several sessions that it stands for. */
  members?: Finding[];
}

/** How many names or details stand for a group. */
const MAX_EXAMPLES = 5;

/** The first few of `items`, and how many more there are. */
export function someOf(items: readonly string[], separator: string): string {
  const more = items.length - MAX_EXAMPLES;
  const shown = items.slice(0, MAX_EXAMPLES).join(separator);
  return more > 0 ? `${shown}${separator === "\n" ? "\n" : " "}and ${more} more` : shown;
}

/** One paragraph for each kind of finding. */
export function findingsText(findings: readonly Finding[]): string[] {
  const groups = new Map<string, [Finding, ...Finding[]]>();
  for (const finding of findings) {
    const { type, command, provider, event, cause, next } = finding;
    const kind = JSON.stringify([type, command, provider, event, cause, next]);
    groups.set(kind, [finding, ...(groups.get(kind) ?? [])]);
  }
  return [...groups.values()].map(groupText);
}

/** The latest of `group` comes first. */
function groupText(group: readonly [Finding, ...Finding[]]): string {
  const [{ type, at, command, provider, event, members, cause, next }] = group;
  const distinct = (field: "session" | "detail"): string[] => [...new Set(group.flatMap((each) => each[field] || []))];
  const subject = members ? `(${members.length} sessions)` : someOf(distinct("session"), ", ");
  const times = group.length > 1 && `(${group.length} times)`;
  const heading = [type, at, command, provider, event, subject, cause, times].filter(Boolean).join(" ");
  return `${heading}\n${[someOf(distinct("detail"), "\n"), next].filter(Boolean).join("\n").replace(/^/gm, "  ")}`;
}
