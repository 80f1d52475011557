import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { Hono } from "hono";
import { getMimeType } from "hono/utils/mime";
import { toPageError } from "./page-words.js";
import { readBody } from "./request-body.js";
import type { Requests } from "./requests/index.js";
import type { ConsoleOptions } from "./start.js";
import type { Choices } from "./wire.js";

export type PageFiles = ReadonlyMap<string, { type: string; bytes: Uint8Array<ArrayBuffer> }>;

/** Read once, so that no path in a request ever reaches the disk. */
export function readPage(): PageFiles {
  // This module is built into `dist/chunks`.
  const root = fileURLToPath(new URL("../page", import.meta.url));
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return new Map(
    paths.map((path) => [
      `/${relative(root, path).replace(/^index\.html$/, "")}`,
      { type: getMimeType(path) ?? "text/plain; charset=utf-8", bytes: new Uint8Array(readFileSync(path)) },
    ]),
  );
}

/** What answers a request that the guard has let through. */
export function routes(page: PageFiles, requests: Requests, options: ConsoleOptions): Hono {
  return new Hono()
    .get("/api/choices", async (context) => {
      const agents = (await options.agents?.()) ?? [{ name: "shell" }];
      return context.json({ agents, cwd: process.cwd() } satisfies Choices);
    })
    .post("/api/actions", async (context) => context.json(await requests.act(await readBody(context.req.raw))))
    .post("/api/queries", async (context) => context.json(await requests.query(await readBody(context.req.raw))))
    .get("*", (context) => {
      const file = page.get(context.req.path);
      return file ? context.body(file.bytes, 200, { "content-type": file.type }) : context.notFound();
    })
    .notFound((context) => context.json({ message: "The console has no such address." }, 404))
    .onError((error, context) => {
      const { code, message } = toPageError(error);
      return context.json({ code, message }, code === "usage" ? 400 : code === "too_large" ? 413 : 409);
    });
}
