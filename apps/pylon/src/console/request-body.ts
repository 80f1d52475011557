import { PylonError } from "../session/errors.js";
import { FILES_TOO_LARGE } from "./attachments.js";
import { MAX_ATTACHMENT_BYTES } from "./wire.js";

const MAX_BYTES: number = 1024 * 1024;
/** A prompt's files come on top, in base64. */
const MAX_BYTES_WITH_FILES: number = MAX_BYTES + Math.ceil(MAX_ATTACHMENT_BYTES / 3) * 4;
const TEXT_TOO_LARGE = "That is over 1 MiB, so it was not sent. Put the text in a file, and name the file.";

/** A request's JSON, or nothing if it has none. Hono's own limit fails on a chunked body with Node's adapter. */
export async function readBody({ body, headers }: Request): Promise<unknown> {
  if (Number(headers.get("content-length")) > MAX_BYTES_WITH_FILES) throw new PylonError("too_large", FILES_TOO_LARGE);
  const chunks: Uint8Array[] = [];
  let size = 0;
  // A cancel would close the socket before the refusal is sent.
  for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > MAX_BYTES_WITH_FILES) throw new PylonError("too_large", FILES_TOO_LARGE);
    chunks.push(chunk);
  }
  const value = parseJson(Buffer.concat(chunks).toString());
  if (size - sizeOfFiles(value) > MAX_BYTES) throw new PylonError("too_large", TEXT_TOO_LARGE);
  return value;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function sizeOfFiles(request: unknown): number {
  const { type, attachments } = Object(request);
  if (type !== "prompt" || !Array.isArray(attachments)) return 0;
  const contents: unknown[] = attachments.map((file) => Object(file).data);
  return contents.reduce((sum: number, data) => sum + (typeof data === "string" ? data.length : 0), 0);
}
