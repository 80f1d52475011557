import {
  ACP_UPDATES,
  CORRELATED_PROMPT_LIFECYCLE,
  type CommandFrame,
  DAEMON_ERROR_MESSAGES,
  type DaemonErrorCode,
  type Message,
  OWNED_SESSION_CLEANUP,
  PROTOCOL,
  traitsOf,
} from "@holdfast/protocol";
import type { Peer, ScriptedFrame } from "./peer.js";
import { Session } from "./session.js";

/** A command as it came, checked by nobody. */
export type Envelope = CommandFrame<ScriptedFrame & { type: string }>;

/** A command's data and the frames that follow its response, or the code that refuses it. */
type Outcome = { data?: unknown; after?: ScriptedFrame[] } | DaemonErrorCode;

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
    const { effect } = traitsOf(command.type);
    if (effect === "journaled" || effect === "prompt") this.#journal.set(key, outcome);
    const response = { type: "response", id, command: command.type };
    if (typeof outcome !== "string") {
      // A copy, so that a test can edit it and change neither the session nor another frame.
      return JSON.parse(JSON.stringify([{ ...response, success: true, data: outcome.data }, ...(outcome.after ?? [])]));
    }
    const unknown = `Unknown daemon command: ${command.type}`;
    // Like Prime's, the text names what a client must not pass on.
    const details = `Client ${clientId}, session ${command.targetActiveSessionId ?? command.activeSessionId}.`;
    const error = outcome === "unknown_command" ? unknown : `${DAEMON_ERROR_MESSAGES[outcome]} ${details}`;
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
    if (command.type === "get_owned_session_cleanup") return handle(session, command, peer);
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

  const { resumeCursor } = command;
  const replayed = resumeCursor && capabilities.includes(ACP_UPDATES) && session.replay(resumeCursor, capabilities);
  const status = command.resumeCursor && !replayed ? "unavailable" : "complete";
  const data: ScriptedFrame = {
    protocol: PROTOCOL,
    activeSessionId,
    snapshot: session.snapshot(capabilities),
    replay: { status, toSequence: cursor.sequence, toCursor: cursor },
    lastEventSequence: cursor.sequence,
    lastEventCursor: cursor,
    client: { id: command.clientId, capabilities },
  };
  if (capabilities.includes("chunked_snapshot")) {
    const stream = session.stream(capabilities, command.type === "reattach" ? "replacement" : "attach");
    const [{ snapshotId, messageCount, targetChunkBytes }] = stream;
    data.snapshot.messages = [];
    data.snapshotStream = { id: snapshotId, messageCount, targetChunkBytes };
    after.push(...stream);
  }
  return { data, after: after.concat(replayed || []) };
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

function correlated(handle: Handler): Handler {
  return (session, command, peer) => {
    if (!peer.attachments.get(session.activeSessionId)?.includes(CORRELATED_PROMPT_LIFECYCLE)) {
      return "capability_not_negotiated";
    }
    return command.sessionId === session.sessionId ? handle(session, command, peer) : "session_replaced";
  };
}

const submit: Handler = (session, { correlationId, message }) => {
  const known = session.lifecycles.get(correlationId);
  if (known) return { data: { lifecycle: known, duplicate: true } };
  const { cursor } = session;
  session.emitLifecycle(correlationId, "owned");
  const lifecycle = session.lifecycles.get(correlationId);
  session.emitLifecycle(correlationId, "delivered");
  session.runTurn(message, correlationId);
  session.emitLifecycle(correlationId, "completed");
  return { data: { lifecycle, duplicate: false, cursor } };
};

const cancel: Handler = (session, { correlationId }) => {
  const known = session.lifecycles.get(correlationId);
  if (!known) return { data: { status: "unknown", ownershipCrossed: "unknown", deliveryCrossed: "unknown" } };
  if (known.phase === "owned" || known.phase === "queued") session.emitLifecycle(correlationId, "cancelled");
  const lifecycle = session.lifecycles.get(correlationId) ?? known;
  const status = lifecycle.phase === "cancelled" ? "cancelled" : "too_late";
  return { data: { status, ownershipCrossed: true, deliveryCrossed: lifecycle.deliveryCrossed, lifecycle } };
};

const cleanup: Handler = ({ isClosed }, _command, { offer }) =>
  offer.includes(OWNED_SESSION_CLEANUP) ? { data: { status: isClosed ? "settled" : "active" } } : "unknown_command";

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
  ["submit_correlated_prompt", correlated(submit)],
  ["cancel_correlated_prompt", correlated(cancel)],
  ["get_prompt_lifecycles", correlated(({ promptLifecycles }) => ({ data: promptLifecycles }))],
  ["get_owned_session_cleanup", cleanup],
]);
