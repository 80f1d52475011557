import type { Socket } from "node:net";
import { encodeFrame } from "@holdfast/protocol";

/** Any frame, well formed or not. */
// biome-ignore lint/suspicious/noExplicitAny: a test edits frames freely, to any depth
export type ScriptedFrame = Record<string, any>;

/** One client's socket at the scripted daemon. */
export class Peer {
  /** The capabilities that were negotiated for each attached session. */
  readonly attachments = new Map<string, readonly string[]>();
  readonly socket: Socket;
  /** The offer that this socket was greeted with. */
  readonly offer: readonly string[];

  constructor(socket: Socket, offer: readonly string[]) {
    this.socket = socket;
    this.offer = offer;
  }

  send(frames: readonly ScriptedFrame[]): void {
    if (frames.length > 0) this.sendBytes(frames.map(encodeFrame).join(""));
  }

  sendBytes(bytes: string | Uint8Array): void {
    if (this.socket.writable) this.socket.write(bytes);
  }
}
