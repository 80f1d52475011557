// A client that is only JSON lines on a socket, so that these tests say what the daemon does and not what the SDK does.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createConnection } from "node:net";
import { tmpdir } from "node:os";
import { FrameSplitter } from "@holdfast/protocol";
import { agentScript, isProcessRunning, scriptedAgent, startTestDaemon } from "@holdfast/testkit";
import { expect, onTestFinished } from "vitest";

export const PROTOCOL = { name: "prime-agent.daemon", version: 7 };
export const CORRELATED = "correlated_prompt_lifecycle_v1";
const ACP = "acp_updates_v1";
export const V7 = ["attach_snapshot", "event_sequence", "slim_attach", "chunked_snapshot"];
export const ENV = { PATH: process.env.PATH };

export class Wire {
  frames = [];
  #waiters = new Set();
  #count = 0;

  static async connect(socketPath, clientId = randomUUID()) {
    const wire = new Wire(createConnection(socketPath), clientId);
    onTestFinished(() => void wire.socket.destroy());
    await once(wire.socket, "connect");
    wire.hello = await wire.next((frame) => frame.type === "daemon_hello");
    return wire;
  }

  constructor(socket, clientId) {
    this.socket = socket;
    this.clientId = clientId;
    const onFrame = (text) => {
      const frame = JSON.parse(text);
      this.frames.push(frame);
      for (const waiter of this.#waiters) if (waiter.matches(frame)) waiter.resolve(frame);
    };
    const splitter = new FrameSplitter(2 ** 28, { onFrame, onOversize: () => socket.destroy() });
    socket.on("data", (chunk) => splitter.push(chunk));
    socket.on("error", () => {});
    this.closed = new Promise((resolve) => socket.on("close", resolve));
  }

  /** The first frame, past or future, that matches. */
  async next(matches, from = 0) {
    const past = this.frames.slice(from).find(matches);
    if (past) return past;
    let waiter: unknown;
    const found = new Promise((resolve) => {
      waiter = { matches, resolve };
      this.#waiters.add(waiter);
    });
    const frame = await Promise.race([found, this.closed.then(() => undefined)]);
    this.#waiters.delete(waiter);
    if (!frame) throw new Error("The socket closed before the awaited frame came.");
    return frame;
  }

  request(command, id = `${randomUUID()}:${++this.#count}`) {
    const from = this.frames.length;
    const envelope = { type: "command", id, protocol: PROTOCOL, clientId: this.clientId, command: { ...command, id } };
    this.socket.write(`${JSON.stringify(envelope)}\n`);
    return this.next((frame) => frame.type === "response" && frame.id === id, from);
  }

  async call(command, id) {
    const response = await this.request(command, id);
    if (!response.success) throw new Error(`${command.type} failed: ${JSON.stringify(response.errorInfo)}`);
    return response.data;
  }

  async refusal(command, id) {
    return (await this.request(command, id)).errorInfo?.code;
  }

  event(type, from = 0) {
    return this.next((frame) => frame.event?.type === type, from);
  }

  get events() {
    return this.frames.flatMap((frame) => (frame.type === "session_event" ? [frame.event] : []));
  }

  /** Opens a session and attaches to it. */
  async open(settings = {}, capabilities = [...V7, CORRELATED, ACP]) {
    const { session } = await this.call({ type: "open_session", cwd: tmpdir(), ...settings });
    const route = { activeSessionId: session.activeSessionId };
    await this.attach(route, capabilities);
    return { route, conversation: { ...route, sessionId: session.sessionId } };
  }

  attach(route, capabilities = [...V7, CORRELATED, ACP], more = {}) {
    return this.call({ type: "attach", ...route, clientId: "attacher", capabilities, launchEnv: ENV, ...more });
  }

  status({ activeSessionId }) {
    return this.call({ type: "get_session_status", session: activeSessionId });
  }

  async log(route) {
    const records = [];
    for (let after: unknown; ; ) {
      const page = await this.call({ type: "read_log", ...route, after });
      records.push(...page.records);
      if (page.cursor.sequence === page.head.sequence) return records;
      after = page.cursor;
    }
  }
}

export function textOf(events) {
  return events
    .flatMap((event) => (event.type === "acp_updates" ? event.updates : []))
    .map((update) => (update.sessionUpdate === "agent_message_chunk" ? update.content.text : ""))
    .join("");
}

/** A daemon, a scripted agent and a client, which all end with the test. */
export async function setUp({ agent: agentOptions, ...daemonOptions } = {}) {
  const agent = scriptedAgent(agentOptions);
  const daemon = await startTestDaemon(daemonOptions);
  onTestFinished(async () => {
    await daemon.dispose();
    await agent.dispose();
  });
  return { daemon, agent, wire: await Wire.connect(daemon.socketPath) };
}

/** A session of the scripted agent that has had one turn, whose text was `OLD`. */
export async function setUpLive(options = {}, settings = {}) {
  const cast = await setUp(options);
  const { route, conversation } = await cast.wire.open({ agent: cast.agent, ...settings });
  await cast.wire.call({ type: "prompt_and_wait", ...route, message: "OLD" });
  return { ...cast, route, conversation };
}

/** Starts the next daemon, and attaches to it. */
export async function reconnect(daemon, route, clientId) {
  await daemon.start();
  const wire = await Wire.connect(daemon.socketPath, clientId);
  await wire.attach(route);
  return wire;
}

/** The methods that the agent was sent, over all its starts. */
export function methodsOf(agent) {
  return agent.records().flatMap(({ message }) => message?.method ?? []);
}

export function ended(pid) {
  return expect.poll(() => isProcessRunning(pid), { timeout: 60_000, interval: 10 }).toBe(false);
}

/** Runs a turn, and gives its text and its outcome. */
export async function runTurn({ wire, route }, steps, more = {}) {
  const from = wire.events.length;
  const message = typeof steps === "string" ? steps : agentScript(steps);
  const { errorInfo } = await wire.request({ type: "prompt_and_wait", ...route, message, ...more });
  const events = wire.events.slice(from);
  return { text: textOf(events), outcome: events.find(({ type }) => type === "turn_ended")?.outcome, errorInfo };
}
