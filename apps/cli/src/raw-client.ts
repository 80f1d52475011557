import { DaemonClient } from "@holdfast/agent-connection";
import type { Context } from "./context.js";

/** A socket of its own, for the commands that the high-level client lacks. It ends with the process. */
export async function rawClient(context: Context): Promise<DaemonClient> {
  const client = new DaemonClient((await context.connect()).socketPath);
  await client.connect();
  await client.waitForHello();
  return client;
}
