import type { LogRecord } from "@holdfast/agent-connection";
import { z } from "zod";
import { cursorText, readCursor } from "../cursor.js";
import { type Route, streamRoute } from "../route.js";
import { Cursor, LastEventId, queryFlag, SessionEvent } from "../schemas.js";
import { EVENT_STREAM, serverSentEvent } from "../stream.js";

const Range = z.strictObject({
  after: Cursor.optional().describe("Begins just after this cursor"),
  follow: queryFlag.optional().describe("With `false`, the stream ends at the present"),
});

export const EVENT_ROUTES: readonly Route[] = [
  streamRoute({
    operationId: "streamSessionEvents",
    method: "get",
    path: "/v1/sessions/{name}/events",
    summary: "Stream a session's log, from its start or a cursor, until the session closes",
    query: Range,
    headers: LastEventId,
    stream: { type: EVENT_STREAM, event: SessionEvent },
    async handle({ client, name, query, headers, signal }) {
      const place = headers["Last-Event-ID"] || query.after;
      const after = place === undefined ? undefined : readCursor(place);
      const status = await client.sessionStatus(name, { quick: true });
      // A followed log may be silent, so a bad cursor is found first, while it can still have a status.
      if (after && (await isEmpty(client.readLog(status, { after }))) && status.state === "closed") return undefined;
      return logEvents(client.readLog(status, { after, follow: query.follow ?? true, signal }));
    },
  }),
];

async function isEmpty(items: AsyncIterable<unknown>): Promise<boolean> {
  for await (const _ of items) return false;
  return true;
}

/** Each update is an event with its own cursor, so a reader can resume inside a batch. A batch is one write. */
async function* logEvents(records: AsyncIterable<LogRecord>): AsyncGenerator<string> {
  for await (const { event, cursor, correlationId: id, at } of records) {
    if (event.type !== "acp_updates") {
      yield serverSentEvent({ ...event, id, cursor: cursorText(cursor), at });
      continue;
    }
    const last = event.updates.length - 1;
    yield event.updates
      .map((update, index) =>
        serverSentEvent({ type: "update", update, id, cursor: cursorText(cursor, last - index), at }),
      )
      .join("");
  }
}
