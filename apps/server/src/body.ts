import type { IncomingMessage } from "node:http";
import { ServerError } from "./problem.js";

const MAX_BODY_MIB = 16;
/** Validation costs far more for each faulty value than parsing does, and no other request is served meanwhile. */
const MAX_BODY_VALUES = 10_000;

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
    const body: unknown = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks)) || "{}");
    checkValueCount(body);
    return body;
  } catch (error) {
    if (error instanceof ServerError) throw error;
    throw new ServerError("invalid_request", "The body is not JSON in UTF-8. Send one JSON object.");
  }
}

function checkSize(bytes: number): void {
  if (bytes > MAX_BODY_MIB * 1024 * 1024)
    throw new ServerError("body_too_large", `The body is over ${MAX_BODY_MIB} MiB. Send less at once.`);
}

function checkValueCount(body: unknown): void {
  const values = [body];
  for (const value of values) {
    if (typeof value !== "object" || value === null) continue;
    const children: unknown[] = Array.isArray(value) ? value : Object.values(value);
    if (values.length + children.length > MAX_BODY_VALUES)
      throw new ServerError("body_too_large", `The body has over ${MAX_BODY_VALUES} JSON values. Send fewer at once.`);
    values.push(...children);
  }
}
