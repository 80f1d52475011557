import {
  type CommandFrame,
  DAEMON_ERROR_MESSAGES,
  type DaemonErrorCode,
  type Message,
  PROTOCOL,
} from "@holdfast/protocol";
import type { Peer, ScriptedFrame } from "./peer.js";
import { Session } from "./session.js";

/** A command as it came, checked by nobody. */
export type Envelope = CommandFrame<ScriptedFrame & { type: string }>;

/** A command's data and the frames that follow its response, or the code that refuses it. */
type Outcome = { data?: unknown; after?: ScriptedFrame[] } | DaemonErrorCode;

const JOURNALED = /^(create|prompt|prompt_and_wait|follow_up)$/;

/** What a truthful daemon does with each command. */
export class HonestDaemon {
  readonly peers = new Set<Peer>();
  readonly sessions = new Map<string, Session>();
  readonly #journal = new Map<string, Outcome>();

  addSession(activeSessionId: string, sessionId: string, messages: Message[]): Session {
    const session = new Session(this.peers, activeSessionId, sessionId, messages);
    this.sessions.set(activeSessionId, session);
    return session;
  }

  /** Carries the command out. Gives its response and the frames that follow it, none of them sent yet. */
  run(peer: Peer, { clientId, id, command }: Envelope): ScriptedFrame[] {
    if (command.type === "ack_result") return [];
    const key = JSON.stringify([clientId, id]);
    const outcome = this.#journal.get(key) ?? this.#outcomeOf(peer, command);
    if (JOURNALED.test(command.type)) this.#journal.set(key, outcome);
    const response = { type: "response", id, command: command.type };
    if (typeof outcome !== "string") {
      // A copy, so that a test can edit it and change neither the session nor another frame.
      return JSON.parse(JSON.stringify([{ ...response, success: true, data: outcome.data }, ...(outcome.after ?? [])]));
    }
    const unknown = `Unknown daemon command: ${command.type}`;
    const error = outcome === "unknown_command" ? unknown : DAEMON_ERROR_MESSAGES[outcome];
    return [{ ...response, success: false, error, errorInfo: { code: outcome, mayHaveBeenDelivered: false } }];
  }

  #outcomeOf(peer: Peer, command: Envelope["command"]): Outcome {
    const open = [...this.sessions.values()].filter((session) => !session.isClosed);
    if (command.type === "list") return { data: { sessions: open.map((session) => session.state) } };
    if (command.type === "create") {
      const route = `created-${this.sessions.size + 1}`;
      return { data: this.addSession(route, `conversation-of-${route}`, []).state };
    }
    if (command.type === "detach") {
      detach(peer, command.activeSessionId ? [command.activeSessionId] : [...peer.attachments.keys()]);
      return {};
    }
    const handle = SESSION_HANDLERS.get(command.type);
    if (!handle) return "unknown_command";
    const session = this.sessions.get(command.targetActiveSessionId ?? command.activeSessionId);
    if (!session) return "unknown_session";
    return session.isClosed ? "session_closed" : handle(session, command, peer);
  }
}

type Handler = (session: Session, command: ScriptedFrame, peer: Peer) => Outcome;

function detach(peer: Peer, routes: string[]): void {
  for (const activeSessionId of routes) {
    if (peer.attachments.delete(activeSessionId)) peer.send([{ type: "session_detached", activeSessionId }]);
  }
}

const attach: Handler = (session, command, peer) => {
  const { activeSessionId, cursor } = session;
  const capabilities = peer.offer.filter((name) => command.capabilities?.includes(name));
  const after: ScriptedFrame[] = [];
  if (command.activeSessionId !== activeSessionId && peer.attachments.delete(command.activeSessionId)) {
    after.push({ type: "session_detached", activeSessionId: command.activeSessionId });
  }
  peer.attachments.set(activeSessionId, capabilities);
  if (!peer.offer.includes("attach_snapshot")) return { data: session.state, after };

  const status = command.resumeCursor ? "unavailable" : "complete";
  const data: ScriptedFrame = {
    protocol: PROTOCOL,
    activeSessionId,
    snapshot: session.snapshot(),
    replay: { status, toSequence: cursor.sequence, toCursor: cursor },
    lastEventSequence: cursor.sequence,
    lastEventCursor: cursor,
    client: { id: command.clientId, capabilities },
  };
  if (capabilities.includes("chunked_snapshot")) {
    const stream = session.stream(command.type === "reattach" ? "replacement" : "attach");
    const [{ snapshotId, messageCount, targetChunkBytes }] = stream;
    data.snapshot.messages = [];
    data.snapshotStream = { id: snapshotId, messageCount, targetChunkBytes };
    after.push(...stream);
  }
  return { data, after };
};

const prompt: Handler = (session, { message }) => {
  session.runTurn(message);
  return {};
};

function closing(reason: "killed" | "completed"): Handler {
  return (session) => {
    session.close(reason);
    return {};
  };
}

const SESSION_HANDLERS = new Map<string, Handler>([
  ["attach", attach],
  ["reattach", attach],
  ["prompt", prompt],
  ["prompt_and_wait", prompt],
  ["follow_up", prompt],
  ["abort", () => ({})],
  ["wait_for_idle", () => ({})],
  ["extension_ui_response", () => ({})],
  ["kill", closing("killed")],
  ["complete_owned_session", closing("completed")],
  ["get_state", ({ state }) => ({ data: state })],
  ["get_connection_state", ({ state }) => ({ data: state })],
  ["get_messages", ({ messages }) => ({ data: { messages } })],
  ["get_session_context", ({ messages }) => ({ data: { context: { messages } } })],
]);
