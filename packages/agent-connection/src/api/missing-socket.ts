import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const WAIT_MS = 1000;
const POLL_MS = 20;

/** A daemon makes its socket again if that is deleted. This waits for it, but only while the home's last daemon lives. */
export async function socketComesBack(socketPath: string): Promise<boolean> {
  for (let waitedMs = 0; waitedMs < WAIT_MS && lastDaemonLives(socketPath); waitedMs += POLL_MS) {
    if (existsSync(socketPath)) return true;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  return false;
}

function lastDaemonLives(socketPath: string): boolean {
  try {
    const { pid } = JSON.parse(readFileSync(join(dirname(socketPath), "daemon.json"), "utf8")) as { pid: number };
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
