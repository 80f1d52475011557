import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { problemOf } from "./problem.js";
import type { Chunks } from "./route.js";

export const EVENT_STREAM = "text/event-stream";
/** Proxies end a connection that is silent for long. */
const HEARTBEAT_MS = 15_000;

/** JSON has no raw line ends, so nobody's text can begin a field of the stream. */
export function serverSentEvent(data: { cursor: string; [field: string]: unknown }): string {
  return `id: ${data.cursor}\ndata: ${JSON.stringify(data)}\n\n`;
}

/** Takes the next piece only once the client has room for it. Node joins the writes of one tick. */
export async function send(response: ServerResponse, type: string, chunks: Chunks, signal: AbortSignal): Promise<void> {
  const isEvents = type === EVENT_STREAM;
  response.writeHead(200, { "content-type": type, "x-accel-buffering": "no" }).flushHeaders();
  const beat = (): unknown => response.writableNeedDrain || response.write(":\n\n");
  const heartbeat = isEvents ? setInterval(beat, HEARTBEAT_MS) : undefined;
  try {
    for await (const chunk of chunks) if (!response.write(chunk)) await once(response, "drain", { signal });
    response.end();
  } catch (error) {
    // Bytes have no place for an error, and must not look whole.
    if (signal.aborted || !isEvents) response.destroy();
    else response.end(`event: error\ndata: ${JSON.stringify(problemOf(error))}\n\n`);
  } finally {
    clearInterval(heartbeat);
  }
}
