import { CORRELATED_PROMPT_LIFECYCLE, type EventCursor } from "@holdfast/protocol";
import type { LogRow } from "@holdfast/store";
import { attributionOf, isLifecycleRow } from "./lifecycles.js";
import { eventFrame, lifecycleFrame, metaJson, PAGE_CHARS, type View } from "./view.js";

/** The log as it is stored: a row's JSON goes into its frame unparsed. */
export function acpView(sessionId: string, capabilities: ReadonlySet<string>): View {
  return {
    pageChars: PAGE_CHARS,
    beginAt: (place: EventCursor): EventCursor => place,
    render(row: LogRow, frames: string[]): void {
      const meta = metaJson(sessionId, row, row.at);
      if (!isLifecycleRow(row))
        frames.push(eventFrame(sessionId, row.json, meta, attributionOf(row.correlationId, capabilities)));
      else if (capabilities.has(CORRELATED_PROMPT_LIFECYCLE)) frames.push(lifecycleFrame(sessionId, row, meta));
    },
    flush(): void {},
  };
}
