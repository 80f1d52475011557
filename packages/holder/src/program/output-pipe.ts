import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { connectWithDirectReads } from "../direct-read.js";

/** The agent's stdout: a pair of sockets like the one that `spawn` makes, which could only be read as a stream. */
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
  const holderEnd = connectWithDirectReads(path, (chunk) => pipe.onData(chunk));
  const [[agentEnd]] = await Promise.all([once(server, "connection"), once(holderEnd, "connect")]);
  server.close();
  const pipe: OutputPipe = { agentEnd, holderEnd, onData: () => {} };
  return pipe;
}
