import { once } from "node:events";
import { rmSync } from "node:fs";
import { createConnection, createServer } from "node:net";
import type { Home } from "./home.js";

type Role = "run" | "change";

/**
 * Tells clients that find no daemon whether to wait for ours. Each gets one word: `switching` for a change, which ends
 * by itself, `keeping` for a daemon that is being restarted, or else `no`. A socket that nobody listens on says `no` too.
 */
export async function serveClientQueries(home: Home, role: Role, onQuery: () => void): Promise<void> {
  const reply = (): string => {
    const { change, current, held } = home.read();
    if (change && change.step.name !== "trial" && change.step.name !== "finish") return "switching";
    return role === "run" && current !== null && !held ? "keeping" : "no";
  };
  const server = createServer((socket) => {
    socket.on("error", () => {});
    try {
      socket.end(`${reply()}\n`);
    } catch {
      socket.destroy();
    }
    onQuery();
  });
  const path = socketOf(role);
  rmSync(path, { force: true });
  await once(server.listen(path), "listening");
}

/** Any connection makes the supervisor read the state at once. */
export function wakeSupervisor(): void {
  createConnection({ path: socketOf("run") })
    .on("error", () => {})
    .resume();
}

function socketOf(role: Role): string {
  return `run/lifeboat-${role}.sock`;
}
