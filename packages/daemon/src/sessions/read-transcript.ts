import { TranscriptFold, type TranscriptItem } from "@holdfast/transcript";
import { readEvents } from "./read-events.js";
import type { Session } from "./session.js";

/** Reads a session's transcript up to where its log now ends, while other sessions are served in between. */
export function readTranscript(session: Session, take: (item: TranscriptItem) => void): Promise<void> {
  const fold = new TranscriptFold();
  return readEvents(session, session.head.sequence, (event, { generation, sequence, at }) => {
    for (const item of fold.take({ event, cursor: { generation, sequence }, at })) take(item);
  });
}
