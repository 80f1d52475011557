/** Temporal's development server, as a process that a test may kill. */
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installTemporal } from "../../tools/outside-programs.js";
import { Program } from "./program.js";

const LOOPBACK = "127.0.0.1";

/** It is below the ports that the system hands out, so no other socket gets it while the server is down. */
async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(20_000, 30_000);
    const probe = createServer().listen(port, LOOPBACK);
    try {
      await once(probe, "listening");
    } catch (error) {
      if (error.code === "EADDRINUSE") continue;
      throw error;
    }
    await once(probe.close(), "close");
    return port;
  }
}

/** After `server.kill()`, `server.start()` brings it back at the same address, with all that it had stored. */
export async function startTemporal() {
  const scratch = mkdtempSync(join(tmpdir(), "holdfast-temporal-"));
  const port = await freePort();
  const server = new Program(
    [
      ...[installTemporal(), "server", "start-dev", "--headless", "--ip", LOOPBACK, "--port", String(port)],
      ...["--db-filename", join(scratch, "temporal.db")],
      // What was written outlives SIGKILL with no sync.
      ...["--sqlite-pragma", "journal_mode=WAL", "--sqlite-pragma", "synchronous=OFF"],
      // It would otherwise ask its makers for the newest version.
      ...["--dynamic-config-value", "frontend.enableServerVersionCheck=false"],
    ],
    { env: { HOME: scratch }, cwd: scratch, ready: /Server: / },
  );
  async function dispose(): Promise<void> {
    await server.kill();
    rmSync(scratch, { recursive: true, force: true });
  }
  try {
    await server.start();
  } catch (error) {
    await dispose();
    throw error;
  }
  return { address: `${LOOPBACK}:${port}`, server, dispose };
}

export type Temporal = Awaited<ReturnType<typeof startTemporal>>;
