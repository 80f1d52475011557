import * as sdk from "@holdfast/agent-connection";
import { PylonError, toPylonError } from "./errors.js";
import { canProve } from "./mode.js";

/** The longest delay of a timer, as a prompt has no time limit. */
export const NO_TIMEOUT_MS = 2 ** 31 - 1;

export type Environment = Readonly<Record<string, string | undefined>>;

/** One socket and the attachment on it. A reconnect makes a new one, so no proof or command outlives its socket. */
export interface Link {
  readonly client: sdk.DaemonClient;
  readonly connection: sdk.DaemonAgentConnection;
  readonly env: Environment;
}

/** The socket that was named, else `HOLDFAST_SOCKET`, else the one that the home's daemon reports. */
export async function findSocket(named: string | undefined): Promise<string> {
  const given = named || process.env.HOLDFAST_SOCKET;
  if (given) return given;
  if (!sdk.connect) throw new PylonError("usage", "This SDK knows no Holdfast home. Name a daemon's socket.");
  let home: sdk.HoldfastClient | undefined;
  try {
    home = await sdk.connect();
    return (await home.daemonStatus()).socket;
  } catch (error) {
    throw toPylonError(error).code === "daemon_not_running" ? noDaemon() : error;
  } finally {
    await home?.dispose();
  }
}

export async function dial(socketPath: string): Promise<sdk.DaemonClient> {
  const client = new sdk.DaemonClient(socketPath);
  try {
    await client.connect().catch(() => Promise.reject(noDaemon()));
    await client.waitForHello();
  } catch (error) {
    client.close();
    throw error;
  }
  return client;
}

/** It has no `recoverDaemon`: with one, Prime's client sends every unanswered command again, prompts included. */
export function linkOn(
  client: sdk.DaemonClient,
  route: string,
  resumeCursor?: sdk.EventCursor,
  env: Environment = process.env,
): Link {
  const options = canProve() ? { acpUpdates: true, resumeCursor, launchEnv: env } : {};
  return { client, env, connection: new sdk.DaemonAgentConnection(client, route, options) };
}

/** Whether the attachment gets the session's log, which has no gaps. */
export function followsLog({ connection }: Link): boolean {
  return canProve() && connection.supportsNegotiatedCapability("acp_updates_v1");
}

export async function release({ client, connection }: Link): Promise<void> {
  await connection.dispose().catch(() => {});
  client.close();
}

function noDaemon(): PylonError {
  return new PylonError(
    "daemon_not_running",
    "No daemon is listening. Start one with `holdfast daemon start`, or check the socket's path and HOLDFAST_HOME.",
  );
}
