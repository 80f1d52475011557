import type { HoldfastClient, SessionRef, TranscriptItem } from "@holdfast/agent-connection";

const PAGE_SIZE = 32;

/** The latest item that matches. It pages back from the end, so it reads only as much of a long log as it must. */
export async function findLatest<Found extends TranscriptItem>(
  client: HoldfastClient,
  session: SessionRef,
  matches: (item: TranscriptItem) => item is Found,
): Promise<Found | undefined> {
  for (let before: string | undefined; ; ) {
    const page: TranscriptItem[] = [];
    for await (const item of client.transcript(session, { last: PAGE_SIZE, before })) page.push(item);
    const found = page.findLast(matches);
    if (found || page.length < PAGE_SIZE) return found;
    before = page[0]?.key;
  }
}
