import type { Socket } from "node:net";
import {
  CAPABILITIES,
  type DaemonClosingFrame,
  type HelloFrame,
  LIFECYCLE_CONTRACT,
  PROTOCOL,
} from "@holdfast/protocol";
import { dispatch, refuse } from "../commands/dispatch.js";
import type { Host } from "../commands/handler.js";
import { Refusal } from "../refusal.js";
import { mintId } from "../sessions/ids.js";
import { VERSION } from "../version.js";
import { Client } from "./client.js";
import { Listener } from "./listener.js";

/** How long a closing daemon waits for a client to take its last frames. */
const FLUSH_TIMEOUT_MS = 1000;

/** The home's socket and its clients. */
export class Server {
  readonly #host: Host;
  readonly #listener: Listener;
  readonly #clients = new Set<Client>();
  #serving = true;

  constructor(host: Host) {
    this.#host = host;
    this.#listener = new Listener(host.home, (socket) => this.#accept(socket));
  }

  listen(): Promise<void> {
    return this.#listener.listen();
  }

  /** Takes no more clients or commands, and sends no more events. */
  stopServing(): void {
    this.#serving = false;
    this.#listener.close();
    for (const client of this.#clients) client.detachAll();
  }

  async disconnectClients(closing: DaemonClosingFrame): Promise<void> {
    const disconnect = (client: Client): Promise<void> => {
      client.send(closing);
      return client.end(FLUSH_TIMEOUT_MS);
    };
    await Promise.all([...this.#clients].map(disconnect));
  }

  #accept(socket: Socket): void {
    const host = this.#host;
    const client = new Client(socket, {
      onFrame: async (from, json) => (this.#serving ? dispatch(host, from, json) : undefined),
      onOversize: (from) => refuse(host, from, new Refusal("frame_too_large")),
      onStoreError: (error) => host.committer.fail(error),
    });
    this.#clients.add(client);
    client.closed.addEventListener("abort", () => {
      this.#clients.delete(client);
      for (const clientId of client.clientIds) host.owners.left(clientId);
    });
    client.send({
      type: "daemon_hello",
      socketPath: host.home.socketPath,
      protocol: PROTOCOL,
      appVersion: VERSION,
      lifecycleContract: LIFECYCLE_CONTRACT,
      supervisorGeneration: String(host.store.epoch),
      clientId: mintId(),
      serverCapabilities: CAPABILITIES,
    } satisfies HelloFrame);
  }
}
