import * as sdk from "@holdfast/agent-connection";
import { Failure, failureOf } from "./failure.js";

/** The socket of the home's daemon. The SDK alone knows where that is, as a long home has it elsewhere. */
export async function homeSocket(): Promise<string> {
  if (!sdk.connect) throw new Failure("usage", "This SDK knows no Holdfast home. Name a daemon with --socket.");
  const home = await sdk.connect().catch(explainConnectError);
  try {
    return (await home.daemonStatus()).socket;
  } finally {
    await home.dispose();
  }
}

/** Connects, and waits for the daemon's hello. */
export async function connectClient(socketPath: string, timeoutMs: number): Promise<sdk.DaemonClient> {
  const client = new sdk.DaemonClient(socketPath);
  try {
    await client.connect(timeoutMs);
    await client.waitForHello(timeoutMs);
    return client;
  } catch (error) {
    client.close();
    return explainConnectError(error);
  }
}

function explainConnectError(error: unknown): never {
  if (!["connect_failed", "daemon_not_running"].includes(failureOf(error).code)) throw error;
  const next = "Start one with `holdfast daemon start`, or check --socket, HOLDFAST_SOCKET and HOLDFAST_HOME.";
  throw new Failure("daemon_not_running", `No daemon is listening. ${next}`);
}
