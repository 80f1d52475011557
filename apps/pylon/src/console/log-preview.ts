import { type LogSource, TranscriptFold, type TranscriptItem } from "@holdfast/transcript";
import { toPylonError } from "../session/errors.js";

/** A shorter log is folded so quickly that a preview would only flicker. */
const LONG_LOG_EVENTS = 50_000;
const PREVIEW_EVENTS = 2048;

type Cursor = NonNullable<Parameters<LogSource["read"]>[0]>;

/**
 * The items of a long log's last events, at a cost that does not grow with their turn. A fold that begins in mid-turn
 * lacks what came before, so they can be shown only until the reader's own items are there.
 */
export async function readPreview(log: LogSource, head: Cursor, signal: AbortSignal): Promise<TranscriptItem[]> {
  if (head.sequence <= LONG_LOG_EVENTS) return [];
  for (let events = PREVIEW_EVENTS; events > 0; events >>= 1) {
    try {
      return await foldBetween(log, { ...head, sequence: head.sequence - events }, head, signal);
    } catch (error) {
      // That place is in an earlier conversation, whose generation is not known here.
      if (toPylonError(error).code !== "invalid_cursor") throw error;
    }
  }
  return [];
}

async function foldBetween(log: LogSource, start: Cursor, end: Cursor, signal: AbortSignal): Promise<TranscriptItem[]> {
  const fold = new TranscriptFold();
  const items = new Map<string, TranscriptItem>();
  const announcedTools = new Set<string>();
  for await (const record of log.read(start, { signal })) {
    if (record.event.type === "acp_updates")
      for (const update of record.event.updates)
        if (update.sessionUpdate === "tool_call") announcedTools.add(String(update.toolCallId));
    for (const item of fold.take(record)) items.set(item.key, item);
    if (record.cursor.sequence >= end.sequence) break;
  }
  // A tool that began earlier would have the wrong place and title.
  return [...items.values()].filter((item) => item.type !== "tool" || announcedTools.has(item.toolCallId));
}
