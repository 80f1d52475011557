// The wire between a daemon and a holder, as docs/architecture.md has it. Holders outlive upgrades and rollbacks,
// so nothing here may change: an addition is a new frame type or field, behind a name in `capabilities`.
import type { Socket } from "node:net";
import type { ProcessIdentity } from "./process-table.js";

/** The program that a holder runs. */
export interface AgentLaunch {
  /** A path, or a name to look up in the `PATH` of `env`. */
  command: string;
  args: readonly string[];
  cwd: string;
  /** The agent's whole environment. */
  env: Record<string, string>;
  /** By default the holder's own. It needs {@link UMASK_CAPABILITY}. */
  umask?: number;
}

export const UMASK_CAPABILITY = "umask";

/** What a holder reports, numbered from 1. Each line takes a number, and so do `started` and `exit`. */
export type HolderRecord =
  | { kind: "started"; number: number; agent: ProcessIdentity }
  | {
      kind: "lines";
      /** The last line's number. */
      number: number;
      count: number;
      /** `count` whole lines, each ending in byte 0x0A. */
      bytes: Buffer;
    }
  | {
      kind: "exit";
      number: number;
      code: number | null;
      signal: string | null;
      /** Why no agent ran. `code` is `ECWD` for an unusable directory, `ENOENT` for a missing program, else the OS's. */
      startError?: { code: string; message: string };
      /** The holder ended the agent for a line past {@link MAX_LINE_BYTES}. */
      lineTooLong?: true;
      stderrTail: string;
    };

export type AgentExit = Omit<Extract<HolderRecord, { kind: "exit" }>, "kind" | "number">;

export interface Hello {
  capabilities: string[];
  incarnation: string;
  epoch: number;
}

export interface Greeting {
  capabilities: string[];
  holder: ProcessIdentity;
  started: boolean;
  lastInput: number;
  lastOutput: number;
}

export interface Refusal {
  code: "wrong_incarnation" | "stale_epoch";
}

export const ToHolder = { hello: 1, start: 2, line: 3, acknowledge: 4, stop: 5, askStderr: 6 } as const;
export const ToDaemon = { greeting: 65, refusal: 66, started: 67, lines: 68, exit: 69, stderr: 70 } as const;

export interface Frame {
  type: number;
  number: number;
  count: number;
  payload: Buffer;
}

const NUMBER_OFFSET = 1;
const NUMBER_BYTES = 6;
const COUNT_OFFSET = 7;
const LENGTH_OFFSET = 11;
const HEADER_BYTES = 15;
const COPIED_PAYLOAD_BYTES = 4000;
const MAX_PAYLOAD_BYTES = 256 * 1024 * 1024;

export const NEWLINE = 0x0a;
export const NO_BYTES: Buffer = Buffer.alloc(0);

export function jsonFrame(type: number, body: object, number = 0): Frame {
  return { type, number, count: 0, payload: Buffer.from(JSON.stringify(body)) };
}

export function jsonOf<Body>(frame: Frame): Body {
  return JSON.parse(frame.payload.toString());
}

/** Writes a frame in one system call. A large payload is not copied. */
export function writeFrame(socket: Socket, { type, number, count, payload }: Frame): void {
  if (!socket.writable) return;
  const isSmall = payload.length <= COPIED_PAYLOAD_BYTES;
  const header = Buffer.allocUnsafe(HEADER_BYTES + (isSmall ? payload.length : 0));
  header.writeUInt8(type);
  header.writeUIntBE(number, NUMBER_OFFSET, NUMBER_BYTES);
  header.writeUInt32BE(count, COUNT_OFFSET);
  header.writeUInt32BE(payload.length, LENGTH_OFFSET);
  if (isSmall) {
    header.set(payload, HEADER_BYTES);
    socket.write(header);
    return;
  }
  socket.cork();
  socket.write(header);
  socket.write(payload);
  socket.uncork();
}

/** Reports each whole frame that arrives until the socket is destroyed, which a frame past the limit brings about. */
export function readFrames(socket: Socket, onFrame: (frame: Frame) => void): void {
  socket.on("data", frameReader(socket, onFrame));
}

/** As {@link readFrames}, for a caller that hands it each read. */
export function frameReader(socket: Socket, onFrame: (frame: Frame) => void): (chunk: Buffer) => void {
  const header = Buffer.alloc(HEADER_BYTES);
  let headerBytes = 0;
  let payload: Buffer | undefined;
  let payloadBytes = 0;

  return (chunk) => {
    let offset = 0;
    while (offset < chunk.length && !socket.destroyed) {
      const copied = chunk.copy(header, headerBytes, offset);
      headerBytes += copied;
      offset += copied;
      if (headerBytes < HEADER_BYTES) return;

      const length = header.readUInt32BE(LENGTH_OFFSET);
      if (length > MAX_PAYLOAD_BYTES) return void socket.destroy();
      const piece = chunk.subarray(offset, offset + length - payloadBytes);
      offset += piece.length;
      if (payload || piece.length < length) {
        payload ??= Buffer.allocUnsafe(length);
        payloadBytes += piece.copy(payload, payloadBytes);
        if (payloadBytes < length) return;
      }

      const frame: Frame = {
        type: header.readUInt8(),
        number: header.readUIntBE(NUMBER_OFFSET, NUMBER_BYTES),
        count: header.readUInt32BE(COUNT_OFFSET),
        payload: payload ?? piece,
      };
      headerBytes = 0;
      payload = undefined;
      payloadBytes = 0;
      onFrame(frame);
    }
  };
}
