/**
 * Reads every process's files in /proc on a thread of its own. A read can block on a process that is stuck in the kernel,
 * and asynchronous reads take a dozen thread switches for each process, which is many seconds on a busy machine.
 */
import { once } from "node:events";
import { Worker } from "node:worker_threads";

/** A file is empty if the process has ended, or is another user's. `environment` has only the wanted entries. */
export interface ProcFiles {
  pid: number;
  stat: string;
  cmdline: string;
  environment: string[];
}

/** Ending a session takes several listings, and after that the thread's memory is given back. */
const IDLE_MS = 2000;

// The daemon is bundled into several programs, so the thread's source cannot be a file beside it.
const READER_SOURCE = String.raw`
const { readdirSync, readFileSync } = require("node:fs");
const { parentPort } = require("node:worker_threads");

function read(pid, name) {
  try {
    return readFileSync("/proc/" + pid + "/" + name, "utf8");
  } catch (error) {
    if (["ENOENT", "ESRCH", "EACCES", "EPERM"].includes(error.code)) return "";
    throw error;
  }
}

parentPort.on("message", (wanted) => {
  const isWanted = (entry) => wanted.some((name) => entry.startsWith(name + "="));
  const filesOf = (pid) => ({
    pid: Number(pid),
    stat: read(pid, "stat"),
    cmdline: read(pid, "cmdline"),
    environment: read(pid, "environ").split("\0").filter(isWanted),
  });
  parentPort.postMessage(readdirSync("/proc").filter((name) => /^\d+$/.test(name)).map(filesOf));
});
`;

let idle: { worker: Worker; timer: NodeJS.Timeout } | undefined;

export async function readProcfs(wanted: readonly string[]): Promise<ProcFiles[]> {
  const worker = idle?.worker ?? new Worker(READER_SOURCE, { eval: true, env: {}, execArgv: [] });
  clearTimeout(idle?.timer);
  idle = undefined;
  worker.postMessage(wanted);
  // An error ends the thread, and rejects this.
  const [files] = await once(worker, "message");
  worker.unref();
  const retire = (): void => {
    if (idle?.worker === worker) idle = undefined;
    void worker.terminate();
  };
  idle = { worker, timer: setTimeout(retire, IDLE_MS).unref() };
  return files;
}
