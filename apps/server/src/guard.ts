import { createHash, timingSafeEqual } from "node:crypto";
import type { HttpBindings } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";
import type { ServerOptions } from "./options.js";
import { problemResponse, ServerError } from "./problem.js";

export const DESCRIPTION_PATH = "/openapi.json";
/** Each stream and each wait holds a socket to the daemon too. */
const MAX_OPEN_REQUESTS = 256;
const LOOPBACK_NAMES: readonly string[] = ["127.0.0.1", "localhost", "[::1]"];
const HOST = /^(\[[\da-f:]+\]|[\w.-]+)(:\d{1,5})?$/;

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Decides who is heard. Its headers go on Node's response, so that streams have them too. */
export function guard(token: string, options: ServerOptions): MiddlewareHandler<{ Bindings: HttpBindings }> {
  const hosts = new Set([...LOOPBACK_NAMES, ...(options.allowedHosts ?? []).map(parseHost)]);
  const origins = new Set(options.allowedOrigins?.map(parseOrigin));
  const expected = digest(token);
  let open = 0;

  return async ({ env: { incoming, outgoing }, req }, next) => {
    const { host = "", origin, authorization = "" } = incoming.headers;
    outgoing.setHeader("cache-control", "no-store").setHeader("x-content-type-options", "nosniff");
    // An outsider's DNS can point a name at loopback. The port says nothing, and a tunnel changes it.
    const [whole = "", name = ""] = HOST.exec(host.toLowerCase()) ?? [];
    if (!hosts.has(name) && !hosts.has(whole))
      return refuse("host_not_allowed", "The server does not answer to this Host. Name it with --allow-host.");
    if (origin !== undefined) {
      if (!origins.has(origin))
        return refuse("origin_not_allowed", "Pages of this origin may not call. Name it with --allow-origin.");
      outgoing.setHeader("access-control-allow-origin", origin).setHeader("vary", "origin");
      if (req.method === "OPTIONS") return preflight();
    }
    if (req.path === DESCRIPTION_PATH) return next();
    if (!timingSafeEqual(digest(/^Bearer +(.*)$/i.exec(authorization)?.[1] ?? ""), expected)) {
      const detail = "The token is missing or wrong. Send the one that the server printed, as Authorization: Bearer.";
      return refuse("unauthorized", detail, { "www-authenticate": "Bearer" });
    }
    if (open >= MAX_OPEN_REQUESTS) {
      const detail = `${MAX_OPEN_REQUESTS} requests are open. Close some streams, or try again later.`;
      return refuse("too_many_requests", detail, { "retry-after": "1" });
    }
    open++;
    return next().finally(() => open--);
  };
}

function refuse(code: string, detail: string, headers?: Record<string, string>): Response {
  return problemResponse(new ServerError(code, detail), headers);
}

function preflight(): Response {
  const headers = {
    "access-control-allow-methods": "GET, POST, PATCH, DELETE",
    "access-control-allow-headers": "authorization, content-type, idempotency-key, last-event-id, cache-control",
    "access-control-max-age": "600",
  };
  return new Response(null, { status: 204, headers });
}

function parseHost(text: string): string {
  if (HOST.test(text.toLowerCase())) return text.toLowerCase();
  throw new ServerError("usage", `An allowed host is a name such as agents.example.com, not: ${text}`);
}

function parseOrigin(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // An editor's or an extension's own scheme has no `origin` in a URL, but its pages send one.
  const origin = url?.host && !url.host.includes("*") ? `${url.protocol}//${url.host}` : undefined;
  if (origin && [origin, `${origin}/`].includes(url?.href ?? "")) return origin;
  throw new ServerError("usage", `An allowed origin is a scheme and a host, as in https://example.com, not: ${text}`);
}
