import { resolve } from "node:path";
import type * as sdk from "@holdfast/agent-connection";
import { dataOf, PylonError, toPylonError } from "./errors.js";
import { dial, findSocket } from "./link.js";
import { Session } from "./session.js";
import type { PylonSession } from "./types.js";

/** `create` answers once the agent has started. */
const CREATE_TIMEOUT_MS = 300_000;

/** Where the daemon is. Pylon never starts one. */
export interface AttachOptions {
  /** The default is `HOLDFAST_SOCKET`, else the home's socket. */
  socketPath?: string;
  /** How long a daemon that was lost may take to come back. The default is 60 s. */
  reconnectTimeoutMs?: number;
}

/** What a new session is. */
export interface OpenOptions extends AttachOptions {
  /** The default is the current directory. */
  cwd?: string;
  /** The default is the daemon's own. Another needs a daemon that offers `session_control_v1`. */
  agent?: sdk.AgentCommand;
}

/** Makes a session that outlives this client, and attaches to it. */
export function openSession(options: OpenOptions = {}): Promise<PylonSession> {
  return start(options, "new", async (client) => {
    const { agent } = options;
    const cwd = resolve(options.cwd ?? ".");
    // Every SDK and daemon knows `create`.
    if (!agent) {
      const command = { type: "create", config: { cwd }, launchEnv: process.env as Record<string, string> } as const;
      return (await dataOf(client.request(command, CREATE_TIMEOUT_MS))).activeSessionId;
    }
    if (!client.supportsServerCapability("session_control_v1")) {
      throw new PylonError("capability_not_offered", "This daemon cannot choose an agent. Leave the agent out.");
    }
    const opened = client.request({ type: "open_session", cwd, agent }).catch((error) => {
      // Prime's client trips over a command that it does not know, before it sends anything.
      if (!(error instanceof TypeError)) throw error;
      throw new PylonError("capability_not_offered", "This SDK cannot choose an agent. Leave the agent out.");
    });
    return (await dataOf(opened)).session.activeSessionId;
  });
}

/** Attaches to the session with this id or name. */
export function attachSession(session: string, options: AttachOptions = {}): Promise<PylonSession> {
  return start(options, "existing", async (client) => {
    const { sessions } = await dataOf(client.request({ type: "list" }));
    const routed = sessions.filter(({ activeSessionId }) => activeSessionId);
    const found =
      routed.find(({ activeSessionId }) => activeSessionId === session) ??
      routed.find(({ sessionName, sessionId }) => sessionName === session || sessionId === session);
    if (!found) throw new PylonError("unknown_session", "No open session has this id or name. See `holdfast ls`.");
    return found.activeSessionId;
  });
}

async function start(
  options: AttachOptions,
  origin: "new" | "existing",
  findRoute: (client: sdk.DaemonClient) => Promise<string>,
): Promise<Session> {
  let client: sdk.DaemonClient | undefined;
  let route: string | undefined;
  try {
    const socketPath = await findSocket(options.socketPath);
    client = await dial(socketPath);
    route = await findRoute(client);
    return await Session.attach(client, route, { socketPath, reconnectTimeoutMs: options.reconnectTimeoutMs });
  } catch (error) {
    // The caller never learns a new session's id, so it could not close it.
    if (origin === "new" && route) await client?.request({ type: "kill", activeSessionId: route }).catch(() => {});
    client?.close();
    throw toPylonError(error);
  }
}
