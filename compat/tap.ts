import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";

/** The fields of the wire that the matrix reads or forges. */
export interface Frame {
  type: string;
  success?: boolean;
  /** A command's body, or in a response its type. */
  command?: { type: string; activeSessionId?: string } | string;
  serverCapabilities?: string[];
  data?: { client?: { id: string; capabilities: string[] } };
}

export type Lie = (frame: Frame) => void;

export interface Tap {
  socketPath: string;
  /** Each command that clients sent. */
  commands: { type: string; activeSessionId?: string }[];
  /** The type of each command that the daemon carried out. */
  succeeded: string[];
  /** The ids of the sessions and clients that the wire named. */
  ids: Set<string>;
  close(): void;
}

/** Listens in front of a daemon and records the wire. Without a lie, every line passes unchanged. */
export async function startTap(socketPath: string, daemonPath: string, lie?: Lie): Promise<Tap> {
  const sockets: Socket[] = [];
  const server = createServer((client) => {
    const daemon = connect(daemonPath);
    relay(client, daemon);
    relay(daemon, client, lie);
  });
  const tap: Tap = {
    socketPath,
    commands: [],
    succeeded: [],
    ids: new Set(),
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };

  function relay(from: Socket, to: Socket, rewrite?: Lie): void {
    sockets.push(from);
    from.on("close", () => to.end());
    createInterface({ input: from })
      // A peer that leaves abruptly is an end like any other.
      .on("error", () => {})
      .on("line", (line) => {
        const frame: Frame = JSON.parse(line, (key, value) => {
          if (/^(activeSessionId|sessionId|clientId)$/.test(key) && typeof value === "string") tap.ids.add(value);
          return value;
        });
        if (typeof frame.command === "object") tap.commands.push(frame.command);
        else if (frame.command && frame.success) tap.succeeded.push(frame.command);
        rewrite?.(frame);
        to.write(`${rewrite ? JSON.stringify(frame) : line}\n`);
      });
    from.on("error", () => {});
  }

  await once(server.listen(socketPath), "listening");
  return tap;
}
