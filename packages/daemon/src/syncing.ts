import { once } from "node:events";
import { Worker } from "node:worker_threads";

const EVERY_MS = 20;

const SYNC = `
  const { existsSync, fdatasyncSync, openSync } = require("node:fs");
  const { path, stop } = require("node:worker_threads").workerData;
  let fd;
  while (Atomics.wait(stop, 0, 0, ${EVERY_MS}) === "timed-out") {
    if (existsSync(path)) fdatasyncSync((fd ??= openSync(path, "r")));
  }`;

/**
 * Runs `write`, which blocks this thread, while another syncs the file at `path` as it grows. One large sync at the end
 * would hold up the commits of a daemon on the same disk.
 */
export async function whileSyncing<Result>(path: string, write: () => Result): Promise<Result> {
  const stop = new Int32Array(new SharedArrayBuffer(4));
  // A worker closes its descriptors when it exits.
  const worker = new Worker(SYNC, { eval: true, execArgv: [], workerData: { path, stop } });
  await once(worker, "online");
  try {
    return write();
  } finally {
    Atomics.store(stop, 0, 1);
    Atomics.notify(stop, 0);
    await once(worker, "exit");
  }
}
