import { setTimeout as sleep } from "node:timers/promises";
import type { DaemonClient } from "@holdfast/daemon-client";
import { isId } from "./cursors.js";

/** One try to get a transport back. */
export interface ReconnectTry {
  delayMs: number;
  recoverDaemon: (() => unknown) | undefined;
  /** Prime gives its sessions new routes in an update, so this conversation is looked up. */
  findSessionId: string | undefined;
  /** Checked after every wait, so that a try that is no longer wanted touches nothing. */
  signal: AbortSignal;
}

/** Resolves once the client has a hello, with the conversation's route if it was looked up and found. */
export async function reconnect(client: DaemonClient, attempt: ReconnectTry): Promise<string | undefined> {
  const { delayMs, recoverDaemon, findSessionId, signal } = attempt;
  await (delayMs > 0 ? sleep(delayMs, undefined, { signal }) : undefined);
  signal.throwIfAborted();
  // Another connection on this client may have done it already.
  if (!client.hello) await recoverDaemon?.();
  signal.throwIfAborted();
  await client.connect();
  signal.throwIfAborted();
  const generation = client.transportGeneration;
  try {
    await client.waitForHello();
  } catch (error) {
    if (!signal.aborted && client.transportGeneration === generation) client.resetTransportForReconnect();
    throw error;
  }
  signal.throwIfAborted();
  if (findSessionId === undefined) return undefined;
  const { sessions } = await client.call({ type: "list", includeClientOwned: true });
  return sessions.find(({ sessionId, activeSessionId }) => sessionId === findSessionId && isId(activeSessionId))
    ?.activeSessionId;
}
