import { connect, type Socket } from "node:net";

/** Each read is copied out before the next, so all sockets can share it. */
const buffer = Buffer.allocUnsafeSlow(64 * 1024);

/** Connects a socket that gives its reads to `onData`, and has no `data` event. That saves a stream's work on each. */
export function connectWithDirectReads(path: string, onData: (chunk: Buffer) => void): Socket {
  function callback(length: number): boolean {
    const chunk = Buffer.allocUnsafe(length);
    buffer.copy(chunk, 0, 0, length);
    onData(chunk);
    return true;
  }
  return connect({ path, onread: { buffer, callback } });
}
