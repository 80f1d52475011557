/** A long conversation's messages are too many to serialize in one go, so they join their frames as ready bytes. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { type Message, SNAPSHOT_CHUNK_BYTES } from "@holdfast/protocol";
import { mintId } from "../sessions/ids.js";

/** Each chunk is the JSON of some messages, with commas between them. Other sessions are served after each. */
export async function chunkMessages(messages: readonly Message[]): Promise<Buffer[]> {
  const chunks: Buffer[] = [];
  let jsons: string[] = [];
  let chunkBytes = 0;
  for (const message of messages) {
    const json = JSON.stringify(message);
    const bytes = Buffer.byteLength(json) + 1;
    if (jsons.length > 0 && chunkBytes + bytes > SNAPSHOT_CHUNK_BYTES) {
      chunks.push(Buffer.from(jsons.join(",")));
      [jsons, chunkBytes] = [[], 0];
      await nextTurn();
    }
    jsons.push(json);
    chunkBytes += bytes;
  }
  if (jsons.length > 0) chunks.push(Buffer.from(jsons.join(",")));
  return chunks;
}

/** The JSON of `value` in parts, with `chunks` in each place where it holds the very array `messages`. */
export function jsonAround(
  value: object,
  messages: readonly Message[],
  chunks: readonly Buffer[],
): (string | Buffer)[] {
  const mark = mintId();
  const list = ["[", ...chunks.flatMap((chunk, index) => (index === 0 ? [chunk] : [",", chunk])), "]"];
  return JSON.stringify(value, (_, field: unknown) => (field === messages ? mark : field))
    .split(`"${mark}"`)
    .flatMap((part, index) => (index === 0 ? [part] : [...list, part]));
}
