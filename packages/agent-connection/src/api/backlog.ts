import type { LogEvent } from "@holdfast/protocol";

/** What an event or an update is taken to weigh beside its text. */
const OVERHEAD = 128;

/** Roughly the memory that an event takes. Text, which is nearly all of them, is weighed without being read. */
export function weigh(event: LogEvent): number {
  if (event.type !== "acp_updates") return OVERHEAD + JSON.stringify(event).length;
  let weight = OVERHEAD;
  for (const update of event.updates) {
    const text = (update as { content?: { text?: unknown } }).content?.text;
    weight += OVERHEAD + (typeof text === "string" ? text : JSON.stringify(update)).length;
  }
  return weight;
}
