import type { IncomingMessage } from "node:http";
import { ServerError } from "./problem.js";

const MAX_BODY_MIB = 16;

/** A request's body as JSON, with or without a stated length. An empty one is `{}`. */
export async function readJson(request: IncomingMessage): Promise<unknown> {
  checkSize(Number(request.headers["content-length"] ?? 0));
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    // The socket must outlast a refusal, to carry it.
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      size += chunk.length;
      checkSize(size);
      chunks.push(chunk);
    }
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks)) || "{}");
  } catch (error) {
    if (error instanceof ServerError) throw error;
    throw new ServerError("invalid_request", "The body is not JSON in UTF-8. Send one JSON object.");
  }
}

function checkSize(bytes: number): void {
  if (bytes > MAX_BODY_MIB * 1024 * 1024)
    throw new ServerError("body_too_large", `The body is over ${MAX_BODY_MIB} MiB. Send less at once.`);
}
