import { connect, resolveHome } from "@holdfast/agent-connection";
import { type ClientConnectConfig, loadClientConnectConfig } from "@temporalio/envconfig";
import { DefaultLogger, type LogLevel, type LogMetadata, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { queueOfHost } from "../contract.js";
import { hostActivities } from "./activities.js";
import { runAttempt } from "./attempt.js";
import { claimHost } from "./identity.js";
import { placementActivities, placementTuner } from "./placement.js";
import { Room } from "./room.js";

/** A call that had to wait for a slot would take the host for gone, so there are far more than sessions need. */
const SLOTS_PER_SESSION = 16;
const SPARE_SLOTS = 1_000;
const GRPC_NOT_FOUND = 5;

/** Leaves out Temporal's warning about a worker that has only activities, as this one is meant to. */
class WorkerLogger extends DefaultLogger {
  override log(level: LogLevel, message: string, meta?: LogMetadata): void {
    if (!message.startsWith("No workflows registered")) super.log(level, message, meta);
  }
}

export interface WorkerSettings {
  maxSessions: number;
  taskQueue: string;
  profile: string | undefined;
}

/** Serves the home's sessions to workflows, until a signal stops it. */
export async function runWorker({ maxSessions, taskQueue, profile }: WorkerSettings): Promise<void> {
  const { connectionOptions, namespace = "default" } = readTemporalConfig(profile);
  // Agents get this environment, and have no need of Temporal's keys.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("TEMPORAL_")));
  const host = claimHost(resolveHome());
  Runtime.install({ logger: new WorkerLogger("WARN") });
  const connection = await NativeConnection.connect(connectionOptions).catch((error: Error) => {
    throw new Error(`Temporal could not be reached. Check TEMPORAL_ADDRESS and the settings for TLS. ${error.message}`);
  });
  // The worker's own check comes after the daemon's start, and prints the raw reply.
  await connection.workflowService.describeNamespace({ namespace }).catch((error: { code?: number }) => {
    if (error.code !== GRPC_NOT_FOUND) return;
    throw new Error(`Temporal has no namespace ${namespace}. Check TEMPORAL_NAMESPACE or the profile, or create it.`);
  });
  const client = await connect({ start: true, orphan: true, env });
  const room = new Room(client, maxSessions);
  const live = await room.countLive();
  if (live > 0) {
    // A workflow that gave up on this host could not close its session.
    console.log(
      `Sessions from before hold ${live} of ${maxSessions} places. If their workflows have ended, find them with \`holdfast ls\` and run \`holdfast close NAME\`.`,
    );
  }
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

function readTemporalConfig(profile: string | undefined, configSource?: { data: string }): ClientConnectConfig {
  try {
    return loadClientConnectConfig({ profile, configSource });
  } catch (error) {
    const { message } = error as Error;
    // Temporal's reader crashes on a file that has no table of profiles, such as an empty one.
    const name = profile ?? process.env.TEMPORAL_PROFILE ?? "default";
    if (!configSource && message.endsWith(`of undefined (reading '${name}')`)) {
      return readTemporalConfig(profile, { data: "[profile]" });
    }
    throw new Error(`Temporal's settings cannot be used. Check --profile and TEMPORAL_CONFIG_FILE. ${message}`);
  }
}
