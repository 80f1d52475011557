import { z } from "zod";
import { cursorText } from "../cursor.js";
import { ServerError } from "../problem.js";
import { type Chunks, jsonRoute, type Route, streamRoute } from "../route.js";
import { Changes, named, queryCount, TranscriptItem } from "../schemas.js";

const MAX_PAGE_ITEMS = 1000;
const OneTurn = z.strictObject({
  turn: queryCount.optional().describe("A turn's number, from 1. The default is the whole session."),
});

export const HISTORY_ROUTES: readonly Route[] = [
  jsonRoute({
    operationId: "getTranscript",
    method: "get",
    path: "/v1/sessions/{name}/transcript",
    summary: "Give a page of the transcript, oldest first. A short page is the first.",
    query: z.strictObject({
      last: queryCount.max(MAX_PAGE_ITEMS).default(100).describe("How many of the latest items"),
      before: z.string().min(1).optional().describe("The page before the item with this `key`"),
    }),
    reply: named("Transcript", z.object({ items: z.array(TranscriptItem) })),
    async handle({ client, name, query, signal }) {
      const items: z.infer<typeof TranscriptItem>[] = [];
      try {
        for await (const item of client.transcript(name, { ...query, signal }))
          items.push({ ...item, cursor: cursorText(item.cursor) });
      } catch (error) {
        throw error instanceof RangeError ? new ServerError("invalid_request", error.message) : error;
      }
      return { items };
    },
  }),
  jsonRoute({
    operationId: "getChanges",
    method: "get",
    path: "/v1/sessions/{name}/changes",
    summary: "List the files that a session or one of its turns changed",
    query: OneTurn,
    reply: Changes,
    handle: ({ client, name, query }) => client.diff(name, query),
  }),
  streamRoute({
    operationId: "getPatch",
    method: "get",
    path: "/v1/sessions/{name}/patch",
    summary: "Give those changes as a patch for `git apply`",
    query: OneTurn,
    stream: { type: "text/x-diff" },
    async handle({ client, name, query }) {
      const diff = await client.diff(name, query);
      if (diff.status === "known") return begun(diff.patch());
      throw new ServerError("changes_unknown", diff.detail);
    },
  }),
];

/** The daemon makes a patch at its first read, so that comes while a failure can still have a status. */
async function begun(pieces: Chunks): Promise<Chunks> {
  const rest = pieces[Symbol.asyncIterator]();
  const first = await rest.next();
  return (async function* () {
    if (first.done) return;
    yield first.value;
    yield* { [Symbol.asyncIterator]: () => rest };
  })();
}
