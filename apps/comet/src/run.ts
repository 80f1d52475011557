import { randomUUID } from "node:crypto";
import * as sdk from "@holdfast/agent-connection";
import { hasSdkFeature } from "@holdfast/sdk-features";
import { Answer } from "./answer.js";
import { type Cleanup, cleanUp } from "./cleanup.js";
import { connectClient, homeSocket } from "./daemon.js";
import { Failure, failureFor, failureOf } from "./failure.js";

const TOKEN = "negotiated_daemon_session_capabilities_v1";
const CORRELATED = "correlated_prompt_lifecycle_v1";
const HELLO_TIMEOUT_MS = 10_000;

export interface Request {
  text: string;
  socketPath: string | undefined;
  agent: sdk.AgentCommand | undefined;
  cwd: string;
  maxOutputBytes: number;
}

export interface Report {
  text: string;
  cleanup: Cleanup;
  failure: Failure | undefined;
}

/** One turn in a session of its own. `signal` ends it early, with the signal's reason. It never rejects. */
export async function run(request: Request, signal: AbortSignal): Promise<Report> {
  const report: Report = { text: "", cleanup: "none", failure: undefined };
  const stopped = new Promise<never>((_, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener("abort", () => reject(signal.reason));
  });
  stopped.catch(() => {});
  const unlessAborted = <Value>(work: Promise<Value>): Promise<Value> => Promise.race([stopped, work]);
  try {
    if (!hasSdkFeature(sdk, TOKEN)) {
      const next = "Upgrade @holdfast/agent-connection.";
      throw new Failure("sdk_feature_missing", `The SDK lacks ${TOKEN}, so no prompt was sent. ${next}`);
    }
    const socketPath = request.socketPath ?? (await unlessAborted(homeSocket()));
    const client = await unlessAborted(connectClient(socketPath, HELLO_TIMEOUT_MS));
    const command = openingCommand(client, request);
    // From here on a session may exist, also if no answer comes.
    report.cleanup = "unproved";
    const opened = await unlessAborted(client.request(command));
    if (!opened.success) {
      if (opened.errorInfo?.code !== "command_result_uncertain") report.cleanup = "none";
      throw failureFor(opened.errorInfo?.code);
    }
    const data = opened.data as { session?: Ids } & Ids;
    const { activeSessionId, sessionId } = data.session ?? data;

    const correlationId = randomUUID();
    const answer = new Answer(correlationId, request.maxOutputBytes);
    const connection = new sdk.DaemonAgentConnection(client, activeSessionId, { ownedSession: true, acpUpdates: true });
    const subscription = new AbortController();
    try {
      await unlessAborted(attachWithProof(connection));
      await unlessAborted(runPrompt(connection, request.text, correlationId, answer, subscription.signal));
    } finally {
      subscription.abort();
      report.text = answer.text([activeSessionId, sessionId].filter(Boolean));
      report.cleanup = await cleanUp(socketPath, client, activeSessionId);
    }
  } catch (error) {
    report.failure = failureOf(error);
  }
  return report;
}

interface Ids {
  activeSessionId: string;
  sessionId: string;
}

function openingCommand(client: sdk.DaemonClient, { agent, cwd }: Request): sdk.AnyCommand {
  const lifecycle = "client_owned";
  if (!client.supportsServerCapability("client_owned_sessions")) {
    throw new Failure("capability_not_offered", "The daemon has no private sessions. Upgrade it.");
  }
  if (client.supportsServerCapability("session_control_v1")) {
    return { type: "open_session", cwd, agent, approve: "none", lifecycle };
  }
  if (agent) throw new Failure("capability_not_offered", "The daemon cannot choose an agent. Leave --agent out.");
  return { type: "create", config: { cwd }, lifecycle, launchEnv: process.env };
}

async function attachWithProof(connection: sdk.DaemonAgentConnection): Promise<void> {
  await connection.attach();
  if (connection.supportsNegotiatedCapability(CORRELATED)) return;
  throw new Failure(
    "capability_not_proved",
    `The daemon did not prove ${CORRELATED}, so no prompt was sent. Upgrade it.`,
  );
}

function runPrompt(
  connection: sdk.DaemonAgentConnection,
  text: string,
  correlationId: string,
  answer: Answer,
  subscription: AbortSignal,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const unsubscribe = connection.subscribe((event) => {
      try {
        checkContinuity(connection, event);
        if (event.type === "extension_ui_request") {
          connection.respondToExtensionUiRequest(event.request.id, { cancelled: true }).catch(() => {});
        }
        if (!answer.onEvent(event)) return;
        resolve();
      } catch (error) {
        reject(error);
      }
      unsubscribe();
    });
    subscription.addEventListener("abort", unsubscribe);
    // The phase in its result can overtake the text, so only events end the turn.
    connection.submitCorrelatedPrompt(text, { correlationId }).catch(reject);
  });
}

/** Throws if the rest of the answer can no longer be told apart, or a part of it may be missing. */
function checkContinuity(connection: sdk.DaemonAgentConnection, event: sdk.ConnectionEvent): void {
  const isReconnected = event.type === "connection_status" && event.status === "connected";
  if (event.type === "closed") {
    throw new Failure("connection_lost", "The session or its daemon went away in mid-turn. The prompt may have run.");
  }
  if (event.type === "session_replaced") throw failureFor("session_replaced");
  if (event.type === "session_resynced" || (isReconnected && !connection.supportsNegotiatedCapability(CORRELATED))) {
    throw new Failure("updates_dropped", "The turn could not be followed to its end. The prompt may have run.");
  }
}
