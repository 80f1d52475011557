import { createConnection } from "node:net";

/** One open byte stream to a daemon. */
export interface DaemonTransport {
  write(text: string): void;
  /** Stops reporting data until `resume`. */
  pause(): void;
  resume(): void;
  /** Ends the stream. Whatever it reports afterwards is ignored. */
  close(): void;
}

/** What a transport reports, none of it before its connector has returned. */
export interface DaemonTransportHandlers {
  onOpen(): void;
  onData(bytes: Buffer): void;
  /** The stream ended, or could not be opened. `systemCode` is a name such as `ENOENT`. */
  onEnd(systemCode?: string): void;
}

/** Opens a new transport each time that it is called: a socket, a program's stdio, or a double in memory. */
export type DaemonConnector = (handlers: DaemonTransportHandlers) => DaemonTransport;

export function unixSocketConnector(path: string): DaemonConnector {
  return (handlers) => {
    // Node would take an empty path for a request to use TCP.
    if (!path) throw new TypeError("The socket's path is empty.");
    const socket = createConnection({ path })
      .on("connect", handlers.onOpen)
      .on("data", handlers.onData)
      .on("error", (error: NodeJS.ErrnoException) => handlers.onEnd(error.code))
      .on("end", () => handlers.onEnd())
      .on("close", () => handlers.onEnd());
    return {
      write: (text) => void socket.write(text),
      pause: () => void socket.pause(),
      resume: () => void socket.resume(),
      close: () => void socket.destroy(),
    };
  };
}
