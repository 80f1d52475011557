import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { connect } from "@holdfast/agent-connection";
import { getRequestListener } from "@hono/node-server";
import { createApp } from "./app.js";
import { guard } from "./guard.js";
import type { HttpServer, ServerOptions } from "./options.js";
import { problemResponse, ServerError } from "./problem.js";
import { newToken, tokenFrom } from "./token.js";

const LOOPBACK = "127.0.0.1";
const MAX_CONNECTIONS = 512;
/** These bound the arrival of a request, and not its answer. */
const TIMEOUTS = { headersTimeout: 10_000, requestTimeout: 120_000, connectionsCheckingInterval: 5000 };

/** Serves the HTTP API on loopback. All state is the daemon's, so a kill loses nothing. */
export async function startServer(options: ServerOptions): Promise<HttpServer> {
  const { port = 0, tokenFile } = options;
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    throw new ServerError("usage", "A port is a whole number up to 65535.");
  const token = tokenFile === undefined ? newToken() : tokenFrom(tokenFile);
  const admit = guard(token, options);
  const client = await connect(options.daemon);
  const listener = getRequestListener(createApp(client, options, admit).fetch, {
    overrideGlobalObjects: false,
    errorHandler: () => problemResponse(new ServerError("invalid_request", "The request's Host or URL is malformed.")),
  });
  const server = createServer(TIMEOUTS, listener);
  server.maxConnections = MAX_CONNECTIONS;
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    await client.dispose();
    const { code } = error as NodeJS.ErrnoException;
    throw new ServerError("listen_failed", `Cannot listen on port ${port} (${code}). Choose another port.`);
  }
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    token,
    async close(): Promise<void> {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await Promise.all([closed, client.dispose()]);
    },
  };
}
