import { constants } from "node:buffer";
import {
  type DaemonFrame,
  DEFAULT_MAX_INBOUND_FRAME_BYTES,
  type HelloFrame,
  type ResponseFrame,
} from "@holdfast/protocol";
import { type AnyCommand, type CommandOf, Envelope, type PreparedCommand, type ResultOf } from "./commands.js";
import { DaemonClientError, type HoldfastError } from "./errors.js";
import { DaemonLink } from "./link.js";
import { type DaemonConnector, unixSocketConnector } from "./transport.js";

const DEFAULT_HANDSHAKE_TIMEOUT_MS = 10_000;

/** How a {@link DaemonClient} behaves. */
export interface DaemonClientOptions {
  /** The most that one frame from the daemon may take, in raw bytes without its newline. The default is 128 MiB. */
  maxInboundFrameBytes?: number;
}

const links = new WeakMap<DaemonClient, DaemonLink>();

/** The engine of a client. It is for the SDK's own layers, and is no public API. */
export function linkOf(client: DaemonClient): DaemonLink {
  const link = links.get(client);
  if (!link) throw new TypeError("Expected a DaemonClient from the same copy of the SDK.");
  return link;
}

/** One socket to a daemon: its hello, commands and frames. It can connect again after a loss, until it is closed. */
export class DaemonClient {
  readonly #link: DaemonLink;

  /** `endpoint` is a Unix socket's path, or a function that opens another kind of transport. */
  constructor(endpoint: string | DaemonConnector, options: DaemonClientOptions = {}) {
    const { maxInboundFrameBytes = DEFAULT_MAX_INBOUND_FRAME_BYTES } = options;
    if (!Number.isSafeInteger(maxInboundFrameBytes) || maxInboundFrameBytes < 1) {
      throw new DaemonClientError("invalid_frame_limit");
    }
    const connector = typeof endpoint === "function" ? endpoint : unixSocketConnector(endpoint);
    // A frame that no string can hold could never be parsed.
    this.#link = new DaemonLink(connector, Math.min(maxInboundFrameBytes, constants.MAX_STRING_LENGTH));
    links.set(this, this.#link);
  }

  /** The id in every command's envelope. It stays the same across reconnects. */
  get clientId(): string {
    return this.#link.clientId;
  }

  /** The current transport's hello, once it has come. */
  get hello(): Readonly<HelloFrame> | undefined {
    return this.#link.greeting?.hello;
  }

  /** Whether a transport is open. */
  get isConnected(): boolean {
    return this.#link.isOpen;
  }

  /** Whether {@link DaemonClient.close} was called. A lost transport does not close the client. */
  get isClosed(): boolean {
    return this.#link.isClosed;
  }

  /** Counts the transports that this client has begun to open. Nothing learnt on one holds for the next. */
  get transportGeneration(): number {
    return this.#link.generation;
  }

  /** Opens a transport, unless one is open or being opened. */
  connect(timeoutMs: number = DEFAULT_HANDSHAKE_TIMEOUT_MS): Promise<void> {
    return this.#link.connect(timeoutMs);
  }

  /** Waits for the current transport's hello. */
  async waitForHello(timeoutMs: number = DEFAULT_HANDSHAKE_TIMEOUT_MS): Promise<Readonly<HelloFrame>> {
    return (await this.#link.waitForHello(timeoutMs)).hello;
  }

  /** Whether the current transport's hello offers this capability. An offer proves nothing. */
  supportsServerCapability(capability: string): boolean {
    return this.#link.offers(capability);
  }

  /** Fixes a command's ids and bytes, so that it can be sent again after a reconnect and still run only once. */
  prepare<Type extends string>(command: CommandOf<Type>): PreparedCommand<Type> {
    return this.#envelopeOf(command) as PreparedCommand as PreparedCommand<Type>;
  }

  /**
   * Sends a command, and resolves with the whole response, a failed one included. It rejects if there is none.
   * `timeoutMs` is 30 s by default, and `Infinity` for commands that wait for an agent.
   */
  request<Type extends string>(
    command: CommandOf<Type> | PreparedCommand<Type>,
    timeoutMs?: number,
  ): Promise<ResponseFrame<ResultOf<Type>>> {
    return new Promise<ResponseFrame>((onResponse, onFailure) => {
      this.#link.send(this.#envelopeOf(command), { onResponse, onFailure }, timeoutMs);
    }) as Promise<ResponseFrame<ResultOf<Type>>>;
  }

  /** Like {@link DaemonClient.request}, but gives the response's `data`, and throws a `DaemonCommandError` if it failed. */
  async call<Type extends string>(
    command: CommandOf<Type> | PreparedCommand<Type>,
    timeoutMs?: number,
  ): Promise<ResultOf<Type>> {
    const envelope = this.#envelopeOf(command);
    const response = await this.request<string>(envelope, timeoutMs);
    if (!response.success) throw envelope.refusal(response);
    return response.data as ResultOf<Type>;
  }

  /** Calls `listener` with each frame that answers no command. Returns the function that unsubscribes. */
  onMessage(listener: (frame: DaemonFrame) => void): () => void {
    return this.#link.messageListeners.add(listener);
  }

  /** Calls `listener` for each transport that is lost, and once for `close`. Returns the function that unsubscribes. */
  onClose(listener: (error: HoldfastError) => void): () => void {
    return this.#link.closeListeners.add(listener);
  }

  /**
   * Stops reading, so that the daemon keeps what a slow consumer has not taken. Frames already read still arrive,
   * and later responses wait too. Returns the function that lifts this pause.
   */
  pauseReading(): () => void {
    return this.#link.pause();
  }

  /** Drops the transport so that `connect` opens a new one. It calls no close listener. */
  resetTransportForReconnect(): void {
    this.#link.drop("reset", new DaemonClientError("transport_reset"));
  }

  /** Ends the client for good. A second call does nothing. */
  close(): void {
    this.#link.close();
  }

  #envelopeOf(command: { type: string }): Envelope {
    return command instanceof Envelope ? command : this.#link.prepare(command as AnyCommand);
  }
}
