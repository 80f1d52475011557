import { DaemonCommandError, type FeedEvent as HomeEvent, type LogRecord } from "@holdfast/agent-connection";
import { z } from "zod";
import { cursorText, readCursor } from "../cursor.js";
import { ServerError } from "../problem.js";
import { type Route, streamRoute } from "../route.js";
import { Cursor, FeedEvent, LastEventId, queryFlag, SessionEvent } from "../schemas.js";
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
  streamRoute({
    operationId: "streamFeed",
    method: "get",
    path: "/v1/events",
    summary: "Stream the milestones of all sessions. With `after=now`, the first is a snapshot.",
    query: Range,
    headers: LastEventId,
    stream: { type: EVENT_STREAM, event: FeedEvent },
    async handle({ client, query, headers, signal }) {
      const after = headers["Last-Event-ID"] || query.after;
      await isEmpty(client.watch({ after, follow: false })).catch((error: unknown) => {
        if (!(error instanceof DaemonCommandError && error.field === "after")) throw error;
        throw new ServerError(
          "invalid_cursor",
          "This is no cursor of the feed. Use the id of one of its events, or now.",
        );
      });
      return feedEvents(client.watch({ after, follow: query.follow, signal }));
    },
  }),
];

async function* feedEvents(events: AsyncIterable<HomeEvent>): AsyncGenerator<string> {
  for await (const event of events)
    yield serverSentEvent({ ...event, logCursor: "logCursor" in event ? cursorText(event.logCursor) : undefined });
}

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
