/** The thread that searches and indexes a large home. Any error ends it, and the daemon then does without. */
import { parentPort, workerData } from "node:worker_threads";
import { openLogReader } from "@holdfast/store";
import { Indexer } from "../search/indexer.js";
import type { FromThread, ThreadSettings, ToThread } from "../search/messages.js";
import { searchLogs } from "../search/search-logs.js";

const { storePath, indexPath, daemonId } = workerData as ThreadSettings;
const send = (message: FromThread): void => parentPort?.postMessage(message);
const reader = openLogReader(storePath);
const indexer = new Indexer(reader, indexPath, daemonId, (indexFailure) => send({ indexFailure }));

parentPort?.on("message", async (message: ToThread) => {
  if (message === "exit") {
    indexer.close();
    reader.close();
    // On a thread this ends only the thread.
    process.exit();
  }
  const { id, task } = message;
  if (task.type === "search") {
    return send({ id, found: await searchLogs(reader, task.query, indexer.candidates(task.query.text)) });
  }
  if (task.type === "pause") {
    // No read of the store is open while a message is handled.
    send({ id });
    return void Atomics.wait(task.gate, 0, 0);
  }
  if (task.type === "catch_up") await indexer.catchUp();
  else indexer.forgetDeleted();
  send({ id });
});
