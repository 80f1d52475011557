import type { HoldfastClient, SessionRef, TranscriptCursor, TranscriptItem } from "@holdfast/agent-connection";

const MAX_HISTORY_ITEMS = 200;

export interface History {
  items: TranscriptItem[];
  hasEarlier: boolean;
  /** Where the live items begin. */
  cursor: TranscriptCursor | undefined;
}

/** The latest items of a session, which a chat opens with. */
export async function readHistory(client: HoldfastClient, session: SessionRef, signal: AbortSignal): Promise<History> {
  const page: TranscriptItem[] = [];
  for await (const item of client.transcript(session, { last: MAX_HISTORY_ITEMS + 1, signal })) page.push(item);
  const items = page.slice(-MAX_HISTORY_ITEMS);
  // A page has each item where it began, but a chat prints a tool where it ends: after the answer that let it run.
  for (const [index, question] of items.entries()) {
    if (question.type !== "question") continue;
    const place = items.findLastIndex(
      (item, at) =>
        at < index &&
        item.type === "tool" &&
        item.turn === question.turn &&
        item.toolCallId === question.tool?.toolCallId,
    );
    if (place !== -1) items.splice(index, 0, ...items.splice(place, 1));
  }
  return { items, hasEarlier: page.length > items.length, cursor: page.at(-1)?.cursor };
}
