import { type IncomingMessage, request } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import type { sandbox } from "../cli/sandbox.js";

interface Extras {
  body?: unknown;
  headers?: Record<string, string>;
}

/** Runs `holdfast serve` in the sandbox. Node's own client is used, as `fetch` cannot set `Host`. */
export async function served(box: ReturnType<typeof sandbox>, ...args: string[]) {
  const server = box.start(["serve", "--json", ...args]);
  const line = createInterface(server.child.stdout)[Symbol.asyncIterator]().next();
  await server.until("\n");
  const { url, token } = JSON.parse((await line).value);

  const open = (method: string, path: string, { body, headers }: Extras = {}) =>
    new Promise<IncomingMessage>((resolve, reject) => {
      request(url + path, { method, agent: false, headers: { authorization: `Bearer ${token}`, ...headers } }, resolve)
        .on("error", reject)
        .end(typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body));
    });

  async function call(method: string, path: string, extras?: Extras) {
    const response = await open(method, path, extras);
    const { statusCode: status, headers } = response;
    const raw = await text(response);
    return { status, headers, body: headers["content-type"]?.includes("json") ? JSON.parse(raw) : raw };
  }

  /** The data of a stream's events, up to its end or the first of the type `until`. */
  async function events(path: string, { until, ...extras }: Extras & { until?: string } = {}) {
    const response = await open("GET", path, extras);
    const seen = [];
    let id: string | undefined;
    for await (const line of createInterface(response)) {
      if (line.startsWith("id: ")) id = line.slice(4);
      if (!line.startsWith("data: ")) continue;
      seen.push({ ...JSON.parse(line.slice(6)), eventId: id });
      if (until && seen.at(-1).type === until) break;
    }
    response.on("error", () => {}).destroy();
    return seen;
  }

  const post = (path: string, body?: unknown, key?: string) =>
    call("POST", path, { body, headers: key ? { "idempotency-key": key } : {} });
  return { ...server, url, token, open, call, post, events, get: (path: string) => call("GET", path) };
}
