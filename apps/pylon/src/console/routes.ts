import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { getMimeType } from "hono/utils/mime";
import { FILES_TOO_LARGE } from "./attachments.js";
import { toPageError } from "./page-words.js";
import type { Requests } from "./requests/index.js";
import type { ConsoleOptions } from "./start.js";
import { type Choices, MAX_ATTACHMENT_BYTES } from "./wire.js";

const MAX_BODY_BYTES: number = 1024 * 1024;
/** An action may also have files, in base64. */
const MAX_ACTION_BYTES: number = MAX_BODY_BYTES + Math.ceil(MAX_ATTACHMENT_BYTES / 3) * 4;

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
  const tooLarge = { message: "That is over 1 MiB, so it was not sent. Put the text in a file, and name the file." };
  const filesTooLarge = { message: FILES_TOO_LARGE };
  return new Hono()
    .get("/api/choices", async (context) => {
      const agents = (await options.agents?.()) ?? [{ name: "shell" }];
      return context.json({ agents, cwd: process.cwd() } satisfies Choices);
    })
    .use("/api/queries", bodyLimit({ maxSize: MAX_BODY_BYTES, onError: (context) => context.json(tooLarge, 413) }))
    .use("/api/*", bodyLimit({ maxSize: MAX_ACTION_BYTES, onError: (context) => context.json(filesTooLarge, 413) }))
    .post("/api/actions", async (context) => {
      const action = await bodyOf(context);
      const size = Buffer.byteLength(await context.req.text()) - sizeOfFiles(action);
      return size > MAX_BODY_BYTES ? context.json(tooLarge, 413) : context.json(await requests.act(action));
    })
    .post("/api/queries", async (context) => context.json(await requests.query(await bodyOf(context))))
    .get("*", (context) => {
      const file = page.get(context.req.path);
      return file ? context.body(file.bytes, 200, { "content-type": file.type }) : context.notFound();
    })
    .notFound((context) => context.json({ message: "The console has no such address." }, 404))
    .onError((error, context) => {
      const { code, message } = toPageError(error);
      return context.json({ code, message }, code === "usage" ? 400 : 409);
    });
}

function sizeOfFiles(action: unknown): number {
  const { attachments } = Object(action);
  const files: unknown[] = Array.isArray(attachments) ? attachments.map((file) => Object(file).data) : [];
  return files.reduce((sum: number, data) => sum + (typeof data === "string" ? data.length : 0), 0);
}

function bodyOf(context: Context): Promise<unknown> {
  return context.req.json().catch(() => undefined);
}
