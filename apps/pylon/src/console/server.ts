import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse, STATUS_CODES } from "node:http";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import { getRequestListener } from "@hono/node-server";
import { WebSocketServer } from "ws";
import { PylonError, toPylonError } from "../session/errors.js";
import { findSocket } from "../session/link.js";
import { Daemon } from "./daemon.js";
import { Guard, type Refusal, SAFETY_HEADERS } from "./guard.js";
import { SessionFactory } from "./new-session.js";
import { Requests } from "./requests/index.js";
import { Rooms } from "./rooms.js";
import { readPage, routes } from "./routes.js";
import type { ConsoleOptions, PylonConsole } from "./start.js";
import { Viewer } from "./viewer.js";

const LOOPBACK = "127.0.0.1";
const MAX_SOCKET_MESSAGE_BYTES = 4096;
const HEADER_LINES: string[] = Object.entries(SAFETY_HEADERS).map(([name, value]) => `${name}: ${value}`);
const MALFORMED: Refusal = { status: 400, message: "The request is malformed." };

export async function serve(options: ConsoleOptions): Promise<PylonConsole> {
  const { port = 0 } = options;
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    throw new PylonError("usage", "A port is a whole number up to 65535.");
  const page = readPage();
  const guard = new Guard();
  const daemon = new Daemon(await findSocket(options.socketPath), options.startDaemon);
  const rooms = new Rooms(daemon, options);
  const requests = new Requests({ daemon, rooms, options, factory: new SessionFactory(daemon, options) });
  const answer = getRequestListener(routes(page, requests, options).fetch, {
    overrideGlobalObjects: false,
  });

  function onRequest(request: IncomingMessage, response: ServerResponse): void {
    for (const [name, value] of Object.entries(SAFETY_HEADERS)) response.setHeader(name, value);
    const refusal = guard.check(request, { isPublic: page.has(request.url?.split("?")[0] ?? "") });
    if (!refusal) void answer(request, response);
    else
      response
        .writeHead(refusal.status, { "content-type": "application/json", connection: "close" })
        .end(JSON.stringify({ message: refusal.message }));
  }

  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_SOCKET_MESSAGE_BYTES,
    handleProtocols: () => "pylon",
  })
    .on("headers", (headers) => headers.push(...HEADER_LINES))
    .on("wsClientError", (_error, socket) => refuse(socket, MALFORMED));
  // Node would answer some requests by itself, without the headers.
  const server = createServer({ requireHostHeader: false }, onRequest)
    .on("checkExpectation", onRequest)
    .on("clientError", (_error, socket) => refuse(socket, MALFORMED))
    .on("upgrade", (request, socket, head) => {
      const refusal = guard.check(request, { isPublic: false });
      if (refusal) refuse(socket, refusal);
      else sockets.handleUpgrade(request, socket, head, (accepted) => new Viewer(accepted, daemon, rooms));
    });

  async function close(): Promise<void> {
    for (const socket of sockets.clients) socket.terminate();
    server.close().closeAllConnections();
    daemon.close();
    await rooms.close();
  }
  try {
    await daemon.open();
    await listen(server, port);
  } catch (error) {
    await close();
    throw toPylonError(error);
  }
  // A browser sends no fragment to any server, so the secret is in no request line.
  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/#secret=${guard.secret}`;
  return { url, close, [Symbol.asyncDispose]: close };
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, LOOPBACK), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    const cause = code === "EADDRINUSE" ? "is in use" : `cannot be used (${code})`;
    throw new PylonError("port_unavailable", `Port ${port} ${cause}. Choose another, or name none for a free one.`);
  });
}

function refuse(socket: Duplex, { status, message }: Refusal): void {
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    ...HEADER_LINES,
    "content-type: application/json",
    "connection: close",
  ];
  socket
    .on("error", () => {})
    .end(`${head.join("\r\n")}\r\n\r\n${JSON.stringify({ message })}`, () => socket.destroy());
}
