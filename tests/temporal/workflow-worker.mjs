// The user's side of a fleet, as a process that can be killed: `workflow-worker.mjs ADDRESS TASK_QUEUE WORKFLOWS`.
import { NativeConnection, Worker } from "@temporalio/worker";

const [address, taskQueue, workflowsPath] = process.argv.slice(2);
const connection = await NativeConnection.connect({ address });
// A dead worker's workflows go to the next one after this long.
const worker = await Worker.create({ connection, taskQueue, workflowsPath, stickyQueueScheduleToStartTimeout: "1s" });
console.log("Ready for workflows.");
await worker.run();
