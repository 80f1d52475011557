/** What every command that begins, adds to or ends an episode does first. None has a way to write without the daemon. */
import { connect, type HoldfastClient, HoldfastError, LIFECYCLE_CONTRACT } from "@holdfast/agent-connection";
import type { Context } from "../context.js";
import { ContractError, requireContract } from "../executable.js";
import { describeFailure } from "../failure.js";

/** How long the resolved executable has to report its contract. */
const ASK_TIMEOUT_MS = 5000;
/** The executable reported its contract, but cannot be a daemon. */
const CANNOT_START: readonly string[] = ["daemon_program_not_found", "daemon_start_failed"];

export async function checkExecutable({ executable }: Context, timeoutMs: number = ASK_TIMEOUT_MS): Promise<void> {
  if (!executable.isSelf) await (await import("./ask-executable.js")).askExecutable(executable, timeoutMs);
}

/** Connects to a daemon that meets the contract, and starts one if none runs. */
export async function connectToCheckedDaemon(context: Context): Promise<HoldfastClient> {
  const { executable, home } = context;
  const client = await context.connect().catch((error: unknown) => {
    if (executable.isSelf || !CANNOT_START.includes(describeFailure(error).code)) throw error;
    const detail = `${executable.path} (${executable.source}) did not start a daemon.`;
    throw new ContractError("executable_cannot_run", detail, `Read daemon.log in ${home}`);
  });
  const next = process.env.HOLDFAST_SOCKET
    ? "Point HOLDFAST_SOCKET at a current daemon, or unset it."
    : "Replace it, which leaves its sessions running: holdfast daemon stop";
  requireContract(client.lifecycleContract, `The daemon at ${client.socketPath}`, next);
  return client;
}

/** Gives a client once the executable and the daemon have both met the contract. A failure goes into the journal. */
export async function connectUnderContract(context: Context): Promise<HoldfastClient> {
  if (context.remote) {
    // This machine's executable and journal have no part in another's episodes.
    const client = await context.connect();
    const { host } = context.remote;
    requireContract(client.lifecycleContract, `The daemon on ${host}`, "Replace it with: holdfast daemon stop");
    return client;
  }
  try {
    await checkExecutable(context);
    return await connectToCheckedDaemon(context);
  } catch (error) {
    if (error instanceof ContractError) (await import("./failure-journal.js")).recordFailure(context, error);
    throw error;
  }
}

/** A prompt is held to the contract unless a daemon that runs has its session already. */
export async function connectForPrompt(context: Context, name: string | undefined): Promise<HoldfastClient> {
  if (context.remote) return connectUnderContract(context);
  // The usual case costs no question.
  if (context.executable.isSelf && ((await context.connect()).lifecycleContract ?? 0) >= LIFECYCLE_CONTRACT) {
    return context.connect();
  }
  return name !== undefined && (await isKnownSession(context, name))
    ? context.connect()
    : connectUnderContract(context);
}

async function isKnownSession(context: Context, name: string): Promise<boolean> {
  let client: HoldfastClient | undefined;
  try {
    client = await connect(context.daemonOptions);
    await client.attach(name, { configFiles: "none" });
    return true;
  } catch (error) {
    return error instanceof HoldfastError && error.code === "session_closed";
  } finally {
    await client?.dispose();
  }
}
