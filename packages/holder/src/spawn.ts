import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { resolve as resolvePath } from "node:path";
import { fileURLToPath } from "node:url";
import { identify, type ProcessIdentity } from "./process-table.js";

const READY_DEADLINE_MS = 30_000;
const MAX_CAUSE_CHARACTERS = 4096;
/** Past this, Node 20 would silently listen on a shortened path. */
const MAX_SOCKET_PATH_BYTES = process.platform === "linux" ? 107 : 103;

/** What {@link spawnHolder} needs. */
export interface HolderOptions {
  /** The id that a daemon must name to link to this holder. */
  incarnation: string;
  /** The file that the holder keeps locked for life. */
  leasePath: string;
  /** Where it listens, with mode 600. A socket left there is replaced. */
  socketPath: string;
}

/**
 * Spawns an inert holder in a process group of its own, and resolves once it has the lease and listens. Rejects with
 * the cause, such as a lease that stays held. Until it is told to start, the holder exits with this process, or after
 * {@link INERT_DEADLINE_MS}. After that it depends on no other process.
 */
export function spawnHolder({ incarnation, leasePath, socketPath }: HolderOptions): Promise<ProcessIdentity> {
  return new Promise((resolve, reject) => {
    if (Buffer.byteLength(resolvePath(socketPath)) > MAX_SOCKET_PATH_BYTES) {
      throw new Error(`The holder's socket path is longer than ${MAX_SOCKET_PATH_BYTES} bytes.`);
    }
    const program = fileURLToPath(new URL("holder.cjs", import.meta.url));
    const child = spawn(process.execPath, [program, incarnation, resolvePath(leasePath), resolvePath(socketPath)], {
      cwd: "/",
      detached: true,
      // Only what Node itself may need in order to load.
      env: { LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH },
      stdio: ["ignore", "ignore", "pipe", "pipe"],
    });
    child.on("error", reject);
    if (child.pid === undefined) return;

    const identity = identify(child.pid);
    const stderr = child.stderr as Socket;
    // The holder writes a byte here when it is ready, and learns of this process's death when it closes.
    const parentPipe = child.stdio[3] as Socket;
    let cause = "";
    const timer = setTimeout(() => {
      cause = `It was not ready after ${READY_DEADLINE_MS} ms.`;
      child.kill("SIGKILL");
    }, READY_DEADLINE_MS);

    stderr.on("data", (chunk: Buffer) => {
      cause = (cause + chunk).slice(0, MAX_CAUSE_CHARACTERS);
    });
    child.on("close", (code, signal) => {
      clearTimeout(timer);
      reject(new Error(`The holder did not start. ${cause.trim() || `It ended with ${signal ?? `code ${code}`}.`}`));
    });
    parentPipe.on("error", () => {});
    parentPipe.once("data", () => {
      clearTimeout(timer);
      stderr.destroy();
      parentPipe.unref();
      child.unref();
      resolve(identity);
    });
  });
}
