import type { HoldfastClient } from "@holdfast/agent-connection";
import type { z } from "zod";
import type { ServerOptions } from "./options.js";

/** A request that was validated, and what a handler works with. */
export interface Call<Body = unknown, Query = unknown, Headers = unknown> {
  client: HoldfastClient;
  options: ServerOptions;
  /** The path's `{name}` and `{id}`, where it has them. */
  name: string;
  id: string;
  body: Body;
  query: Query;
  headers: Headers;
  /** Aborts when the client has left. */
  signal: AbortSignal;
}

/** The pieces of a streamed answer. */
export type Chunks = AsyncIterable<string | Uint8Array>;

interface Inputs<Body, Query, Headers> {
  operationId: string;
  method: "get" | "post" | "patch" | "delete";
  /** In OpenAPI's form. */
  path: string;
  summary: string;
  body?: z.ZodType<Body>;
  query?: z.ZodType<Query>;
  headers?: z.ZodType<Headers> & { shape: object };
}

interface JsonRoute<Body, Query, Headers, Reply> extends Inputs<Body, Query, Headers> {
  reply: z.ZodType<Reply>;
  handle(call: Call<Body, Query, Headers>): Promise<NoInfer<Reply>>;
}

interface StreamRoute<Body, Query, Headers> extends Inputs<Body, Query, Headers> {
  /** With `event`, the schema of each server-sent event's data. */
  stream: { type: string; event?: z.ZodType };
  /** What it throws is still an answer with a status. Nothing means that there is no more to come. */
  handle(call: Call<Body, Query, Headers>): Promise<Chunks | undefined>;
}

/** The one definition that validates a request and describes it. */
export type Route = JsonRoute<unknown, unknown, unknown, unknown> | StreamRoute<unknown, unknown, unknown>;

export function jsonRoute<Body, Query, Headers, Reply>(route: JsonRoute<Body, Query, Headers, Reply>): Route {
  return route;
}

export function streamRoute<Body, Query, Headers>(route: StreamRoute<Body, Query, Headers>): Route {
  return route;
}
