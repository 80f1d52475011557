import type { HoldfastClient } from "@holdfast/agent-connection";
import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { type Context, Hono, type MiddlewareHandler } from "hono";
import { z } from "zod";
import { readJson } from "./body.js";
import { DESCRIPTION_PATH } from "./guard.js";
import { describe } from "./openapi.js";
import type { ServerOptions } from "./options.js";
import { problemResponse, ServerError } from "./problem.js";
import type { Call, Route } from "./route.js";
import { ROUTES } from "./routes/index.js";
import { send } from "./stream.js";

type Env = { Bindings: HttpBindings };

/** A route that takes no query or no body refuses one, so that it never seems to obey it. */
const NOTHING = z.strictObject({});

export function createApp(client: HoldfastClient, options: ServerOptions, guard: MiddlewareHandler<Env>): Hono<Env> {
  const description = describe(ROUTES);
  const app = new Hono<Env>().use(guard).get(DESCRIPTION_PATH, (context) => context.json(description));
  const pattern = (path: string): string => path.replace(/\{(\w+)\}/g, ":$1");
  for (const route of ROUTES) {
    app.on(route.method, pattern(route.path), async (context) =>
      answer(route, { client, options, ...(await readRequest(route, context)) }, context),
    );
  }
  for (const path of new Set(ROUTES.map((route) => route.path))) {
    const allow = ROUTES.flatMap((route) => (route.path === path ? route.method.toUpperCase() : [])).join(", ");
    const refusal = new ServerError("method_not_allowed", `This path takes only ${allow}.`);
    app.all(pattern(path), () => problemResponse(refusal, { allow }));
  }
  const unknown = new ServerError("unknown_route", `There is no such route. ${DESCRIPTION_PATH} lists them.`);
  return app.notFound(() => problemResponse(unknown)).onError((error) => problemResponse(error));
}

async function answer(route: Route, call: Call, context: Context<Env>): Promise<Response> {
  if ("reply" in route) return Response.json(await route.handle(call));
  const chunks = await route.handle(call);
  if (!chunks) return context.body(null, 204);
  if (context.req.method === "HEAD") return context.body(null, 200, { "content-type": route.stream.type });
  await send(context.env.outgoing, route.stream.type, chunks, call.signal);
  return RESPONSE_ALREADY_SENT;
}

async function readRequest(route: Route, { req, env }: Context<Env>): Promise<Omit<Call, "client" | "options">> {
  const left = new AbortController();
  env.outgoing.once("close", () => left.abort());
  if (env.incoming.socket.destroyed) left.abort();
  const headers = Object.keys(route.headers?.shape ?? {}).map((name) => [name, req.header(name)]);
  return {
    name: req.param("name") ?? "",
    id: req.param("id") ?? "",
    query: validate("query", route.query ?? NOTHING, req.query()),
    headers: route.headers && validate("headers", route.headers, Object.fromEntries(headers)),
    body: validate("body", route.body ?? NOTHING, await readJson(env.incoming)),
    signal: left.signal,
  };
}

function validate(part: string, schema: z.ZodType, value: unknown): unknown {
  const { data, error } = schema.safeParse(value);
  const issue = error?.issues[0];
  if (!issue) return data;
  const fault = `${[part, ...issue.path].join(".")}: ${issue.message}`.slice(0, 500);
  throw new ServerError("invalid_request", `${fault}. ${DESCRIPTION_PATH} describes the request.`);
}
