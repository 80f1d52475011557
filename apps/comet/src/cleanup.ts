import { setTimeout as sleep } from "node:timers/promises";
import type * as sdk from "@holdfast/agent-connection";
import { connectClient } from "./daemon.js";

/** `none` if no session was made. Only the daemon's own `settled` is `settled`. */
export type Cleanup = "none" | "settled" | "unproved";

const CLEANUP_CAPABILITY = "authoritative_owned_session_cleanup_v1";
/** Longer than the 30 s after which a daemon ends the session of an owner that is gone. */
const SETTLE_WAIT_MS = 45_000;
/** How long a daemon that was lost may take to come back. */
const RECONNECT_WAIT_MS = 5000;
const POLL_MS = 100;

/** Ends the session, and asks until the daemon says that its agent is gone. It closes `owner`, and never rejects. */
export async function cleanUp(socketPath: string, owner: sdk.DaemonClient, activeSessionId: string): Promise<Cleanup> {
  const deadline = Date.now() + SETTLE_WAIT_MS;
  let lastSeen = Date.now();
  for (let client: sdk.DaemonClient | undefined = owner; ; client = undefined) {
    try {
      client ??= await connectClient(socketPath, RECONNECT_WAIT_MS);
      lastSeen = Date.now();
      // Only the owner may complete a session.
      const type: string = client === owner ? "complete_owned_session" : "kill";
      await client.request({ type, activeSessionId }, timeLeft(deadline));
      return await awaitSettled(client, activeSessionId, deadline);
    } catch {
      if (client) lastSeen = Date.now();
      if (Date.now() >= Math.min(deadline, lastSeen + RECONNECT_WAIT_MS)) return "unproved";
    } finally {
      client?.close();
    }
    await sleep(POLL_MS);
  }
}

async function awaitSettled(client: sdk.DaemonClient, activeSessionId: string, deadline: number): Promise<Cleanup> {
  if (!client.supportsServerCapability(CLEANUP_CAPABILITY)) return "unproved";
  while (Date.now() < deadline) {
    const response = await client.request({ type: "get_owned_session_cleanup", activeSessionId }, timeLeft(deadline));
    const status = response.success ? response.data?.status : undefined;
    if (status === "settled") return "settled";
    if (status !== "active" && status !== "stopping") break;
    await sleep(POLL_MS);
  }
  return "unproved";
}

function timeLeft(deadline: number): number {
  return Math.max(deadline - Date.now(), 1);
}
