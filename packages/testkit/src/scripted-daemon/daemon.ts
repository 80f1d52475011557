import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  ACP_UPDATES,
  CORRELATED_PROMPT_LIFECYCLE,
  type ErrorInfo,
  FrameSplitter,
  MAX_COMMAND_FRAME_BYTES,
  type Message,
  OWNED_SESSION_CLEANUP,
  PROTOCOL,
} from "@holdfast/protocol";
import { type Envelope, HonestDaemon } from "./honest.js";
import { Peer, type ScriptedFrame } from "./peer.js";
import type { ScriptedSession } from "./session.js";

const DEFAULT_OFFER = [
  "attach_snapshot",
  "event_sequence",
  "extension_ui",
  "slim_attach",
  "chunked_snapshot",
  "client_owned_sessions",
  "session_input_admission",
  CORRELATED_PROMPT_LIFECYCLE,
  OWNED_SESSION_CLEANUP,
  ACP_UPDATES,
];

/** How a scripted daemon starts. */
export interface ScriptedDaemonOptions {
  /** The first offer. The default is all that it can serve. Without `attach_snapshot`, an attach gives a bare summary. */
  capabilities?: readonly string[];
  /** Fields that replace the hello's own. With `false` it sends no hello. */
  hello?: ScriptedFrame | false;
}

/** A command that a scripted daemon got, and the ways to answer it on the socket that it came by. */
export interface ReceivedCommand {
  readonly id: string;
  /** The envelope's. */
  readonly clientId: string;
  readonly command: ScriptedFrame & { type: string };
  /** Carries it out honestly, and sends the answer. */
  release(): void;
  /** Carries it out honestly, and sends no answer. Gives the response and the frames after it, to edit and send. */
  run(): ScriptedFrame[];
  /** Answers with success, and carries out nothing. */
  respond(data?: unknown): void;
  /** Answers with a failure, and carries out nothing. */
  fail(error: string, errorInfo?: ErrorInfo): void;
  /** Sends these frames, in one write. */
  send(...frames: ScriptedFrame[]): void;
}

/**
 * A daemon on a real Unix socket, whose every answer a test can hold, edit or replace. Left alone it is honest, and
 * its agent says each prompt back.
 */
export interface ScriptedDaemon extends AsyncDisposable {
  readonly socketPath: string;
  /** What the next socket is offered. */
  capabilities: readonly string[];
  /** Every command so far, in order, but for `ack_result`. */
  readonly commands: readonly ReceivedCommand[];
  /** How many sockets it has accepted. */
  readonly connectionCount: number;
  addSession(activeSessionId: string, options?: { sessionId?: string; messages?: Message[] }): ScriptedSession;
  /** A gate: the next command of this type is left unanswered, and resolves the promise. */
  hold(type: string): Promise<ReceivedCommand>;
  /** Gives `handler` every command of this type that no gate holds. Returns the function that ends that. */
  intercept(type: string, handler: (received: ReceivedCommand) => void): () => void;
  /** Sends these frames to every socket, in one write. */
  send(...frames: ScriptedFrame[]): void;
  /** Sends bytes as they are to every socket. */
  sendBytes(bytes: string | Uint8Array): void;
  /** Ends every socket after what was sent so far, and goes on listening. With a reason, `daemon_closing` comes last. */
  dropConnections(reason?: "shutdown" | "update"): void;
  /** Ends every socket, stops listening and removes the socket's directory. */
  close(): Promise<void>;
}

/** Starts a {@link ScriptedDaemon} in this process, with no sessions. */
export async function startScriptedDaemon(options: ScriptedDaemonOptions = {}): Promise<ScriptedDaemon> {
  const directory = mkdtempSync(join(tmpdir(), "holdfast-"));
  const honest = new HonestDaemon();
  const sockets = new Set<Socket>();
  const commands: ReceivedCommand[] = [];
  const gates: { type: string; open(received: ReceivedCommand): void }[] = [];
  const interceptors = new Map<string, (received: ReceivedCommand) => void>();
  let connectionCount = 0;

  function receive(received: ReceivedCommand): void {
    const { type } = received.command;
    if (type !== "ack_result") commands.push(received);
    const index = gates.findIndex((gate) => gate.type === type);
    const handler = index === -1 ? interceptors.get(type) : gates.splice(index, 1)[0]?.open;
    handler ? handler(received) : received.release();
  }

  const server = createServer((socket) => {
    const peer = new Peer(socket, daemon.capabilities);
    const splitter = new FrameSplitter(MAX_COMMAND_FRAME_BYTES, {
      onFrame: (text) => receive(receivedCommand(honest, peer, JSON.parse(text))),
      onOversize: () => socket.destroy(),
    });
    sockets.add(socket);
    honest.peers.add(peer);
    socket.on("data", (bytes) => honest.peers.has(peer) && splitter.push(bytes));
    // A client that goes away in the middle of a write is no fault of the test.
    socket.on("error", () => {});
    socket.on("close", () => {
      sockets.delete(socket);
      honest.peers.delete(peer);
    });
    const clientId = `socket-${++connectionCount}`;
    const hello = { socketPath: daemon.socketPath, protocol: PROTOCOL, clientId, serverCapabilities: peer.offer };
    if (options.hello !== false) peer.send([{ type: "daemon_hello", ...hello, ...options.hello }]);
  });

  const daemon: ScriptedDaemon = {
    socketPath: join(directory, "daemon.sock"),
    capabilities: options.capabilities ?? [...DEFAULT_OFFER],
    commands,
    get connectionCount() {
      return connectionCount;
    },
    addSession: (activeSessionId, { sessionId = `conversation-of-${activeSessionId}`, messages = [] } = {}) =>
      honest.addSession(activeSessionId, sessionId, messages),
    hold: (type) => new Promise((open) => gates.push({ type, open })),
    intercept(type, handler) {
      interceptors.set(type, handler);
      return () => void (interceptors.get(type) === handler && interceptors.delete(type));
    },
    send(...frames) {
      for (const peer of honest.peers) peer.send(frames);
    },
    sendBytes(bytes) {
      for (const peer of honest.peers) peer.sendBytes(bytes);
    },
    dropConnections(reason) {
      if (reason) daemon.send({ type: "daemon_closing", reason });
      for (const peer of honest.peers) peer.socket.end();
      honest.peers.clear();
    },
    async close() {
      for (const socket of sockets) socket.destroy();
      await new Promise((resolve) => server.close(resolve));
      rmSync(directory, { recursive: true, force: true });
    },
    [Symbol.asyncDispose]: () => daemon.close(),
  };
  await once(server.listen(daemon.socketPath), "listening");
  return daemon;
}

function receivedCommand(honest: HonestDaemon, peer: Peer, envelope: Envelope): ReceivedCommand {
  const { id, clientId, command } = envelope;
  const response = { type: "response", id, command: command.type };
  return {
    id,
    clientId,
    command,
    release: () => peer.send(honest.run(peer, envelope)),
    run: () => honest.run(peer, envelope),
    respond: (data) => peer.send([{ ...response, success: true, data }]),
    fail: (error, errorInfo) => peer.send([{ ...response, success: false, error, errorInfo }]),
    send: (...frames) => peer.send(frames),
  };
}
