import { CORRELATED_PROMPT_LIFECYCLE, type EventCursor } from "@holdfast/protocol";
import type { LogRow } from "@holdfast/store";
import { attributionOf, isLifecycleRow } from "./lifecycles.js";
import { eventFrame, lifecycleFrame, metaJson, type View } from "./view.js";

/** Each client that lags holds a page or two, so they are small. */
const FEED_PAGE_CHARS = 32 * 1024;

/** The log as it is stored: a row's JSON goes into its frame unparsed. */
export function acpView(sessionId: string, capabilities: ReadonlySet<string>): View {
  return {
    pageChars: FEED_PAGE_CHARS,
    beginAt: (place: EventCursor): EventCursor => place,
    render(row: LogRow, frames: string[]): void {
      const meta = metaJson(sessionId, row, row.at);
      if (!isLifecycleRow(row))
        frames.push(eventFrame(sessionId, row.json, meta, attributionOf(row.correlationId, capabilities)));
      else if (capabilities.has(CORRELATED_PROMPT_LIFECYCLE)) frames.push(lifecycleFrame(sessionId, row, meta));
    },
    around(row: LogRow): [string, string] {
      const attribution = attributionOf(row.correlationId, capabilities);
      // No JSON holds a raw newline.
      return eventFrame(sessionId, "\n", metaJson(sessionId, row, row.at), attribution).split("\n") as [string, string];
    },
    flush(): void {},
  };
}
