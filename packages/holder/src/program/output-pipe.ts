import { once } from "node:events";
import { rmSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";

const READ_BYTES = 64 * 1024;

/**
 * The agent's stdout: a pair of sockets, as `spawn` would make. Only a socket of our own can read into one buffer with
 * `onread`, which costs far less for each update than a stream does.
 */
export interface OutputPipe {
  readonly agentEnd: Socket;
  readonly holderEnd: Socket;
  /** Takes each read, whose bytes are its to keep. */
  onData(chunk: Buffer): void;
}

/** Makes the pair by way of `path`, which is gone afterwards. */
export async function openOutputPipe(path: string): Promise<OutputPipe> {
  rmSync(path, { force: true });
  const server = createServer({ pauseOnConnect: true });
  await once(server.listen(path), "listening");
  const buffer = Buffer.allocUnsafe(READ_BYTES);
  const callback = (length: number): boolean => {
    const chunk = Buffer.allocUnsafe(length);
    buffer.copy(chunk, 0, 0, length);
    pipe.onData(chunk);
    return true;
  };
  const holderEnd = connect({ path, onread: { buffer, callback } });
  const [[agentEnd]] = await Promise.all([once(server, "connection"), once(holderEnd, "connect")]);
  server.close();
  const pipe: OutputPipe = { agentEnd, holderEnd, onData: () => {} };
  return pipe;
}
