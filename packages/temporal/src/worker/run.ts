import { connect, resolveHome } from "@holdfast/agent-connection";
import { loadClientConnectConfig } from "@temporalio/envconfig";
import { DefaultLogger, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { queueOfHost } from "../contract.js";
import { hostActivities } from "./activities.js";
import { runAttempt } from "./attempt.js";
import { claimHost } from "./identity.js";
import { placementActivities, placementTuner } from "./placement.js";
import { Room } from "./room.js";

/** A call that had to wait for a slot would take the host for gone, so there are far more than sessions need. */
const SLOTS_PER_SESSION = 16;
const SPARE_SLOTS = 1_000;

export interface WorkerSettings {
  maxSessions: number;
  taskQueue: string;
  profile: string | undefined;
}

/** Serves the home's sessions to workflows, until a signal stops it. */
export async function runWorker({ maxSessions, taskQueue, profile }: WorkerSettings): Promise<void> {
  const { connectionOptions, namespace } = loadClientConnectConfig({ profile });
  // Agents get this environment, and have no need of Temporal's keys.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("TEMPORAL_")));
  const host = claimHost(resolveHome());
  Runtime.install({ logger: new DefaultLogger("WARN") });
  const connection = await NativeConnection.connect(connectionOptions).catch((error: Error) => {
    throw new Error(`Temporal could not be reached. Check TEMPORAL_ADDRESS and the settings for TLS. ${error.message}`);
  });
  const client = await connect({ start: true, orphan: true, env });
  const room = new Room(client, maxSessions);
  const activities = Object.entries(hostActivities(client, room)).map(([name, activity]) => [
    name,
    (...args: unknown[]) => runAttempt(host, client, () => activity(...args)),
  ]);
  const shared = {
    connection,
    namespace,
    identity: `${process.pid}@${host}`,
    shutdownForceTime: "10 seconds",
  } as const;
  const workers = await Promise.all([
    Worker.create({
      ...shared,
      taskQueue: queueOfHost(host),
      activities: Object.fromEntries(activities),
      maxConcurrentActivityTaskExecutions: maxSessions * SLOTS_PER_SESSION + SPARE_SLOTS,
      // By default a heartbeat is held back for most of its timeout, which leaves a busy host little slack.
      maxHeartbeatThrottleInterval: "1 second",
    }),
    Worker.create({
      ...shared,
      taskQueue,
      activities: placementActivities(host, room),
      tuner: placementTuner(room),
      maxConcurrentActivityTaskPolls: 1,
    }),
  ]);
  const running = Promise.all(workers.map((worker) => worker.run()));
  console.log(`Host ${host} takes up to ${maxSessions} sessions from the task queue ${taskQueue}.`);
  await running;
}
