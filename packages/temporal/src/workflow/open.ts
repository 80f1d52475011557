import { type ActivityOptions, CancellationScope, proxyActivities, uuid4, workflowInfo } from "@temporalio/workflow";
import { DEFAULT_TASK_QUEUE, type PlacementActivities, type SessionChoices } from "../contract.js";
import { checkDurations, checkOptions, refuse } from "./checks.js";
import { DEFAULT_HEARTBEAT_TIMEOUT, Host, RETRY } from "./host.js";
import { attachSession, type HostedSession } from "./session.js";

const CHOICES = ["agent", "cwd", "worktree", "approve", "permissions", "settings"];

/** What {@link openSession} takes. */
export interface OpenSessionOptions extends SessionChoices {
  /** The task queue that the hosts' workers were given. The default is `holdfast`. */
  taskQueue?: string;
  /** How long a call waits for the host's worker before it fails with `host_gone`. The default is 5 minutes. */
  hostTimeout?: ActivityOptions["scheduleToStartTimeout"];
  /** How soon a call is tried again if its worker dies. The default is 30 seconds. */
  heartbeatTimeout?: ActivityOptions["heartbeatTimeout"];
}

/** Waits for a host with room, and opens a new session there. It keeps that place until it is closed or lost. */
export async function openSession(options: OpenSessionOptions): Promise<HostedSession> {
  if (typeof options?.agent !== "string") refuse("The agent must be a name. Define it in each host's config.");
  checkOptions(options, [...CHOICES, "taskQueue", "hostTimeout", "heartbeatTimeout"]);
  const { taskQueue = DEFAULT_TASK_QUEUE, hostTimeout, heartbeatTimeout, ...choices } = options;
  checkDurations({ hostTimeout, heartbeatTimeout });
  const { holdfastPlace } = proxyActivities<PlacementActivities>({
    taskQueue,
    startToCloseTimeout: heartbeatTimeout ?? DEFAULT_HEARTBEAT_TIMEOUT,
    cancellationType: "TRY_CANCEL",
    retry: RETRY,
  });
  // The workflow's id lets a person on the host tell whose session it is.
  const name = `${workflowInfo().workflowId.replace(/\W+/g, "_").slice(0, 24)}-${uuid4()}`;
  const scope = CancellationScope.current();
  for (;;) {
    const address = { host: await holdfastPlace(name), hostTimeout, heartbeatTimeout };
    // An open that was left midway could make a session that nobody closes.
    const route = await CancellationScope.nonCancellable(() => new Host(address).call("holdfastOpen", name, choices));
    if (!route) continue;
    const session = attachSession({ ...address, name, ...route });
    if (!scope.consideredCancelled) return session;
    await session.close({ discard: true });
    await scope.cancelRequested;
  }
}
