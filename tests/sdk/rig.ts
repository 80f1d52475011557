import {
  type ConnectionEvent,
  DaemonAgentConnection,
  type DaemonAgentConnectionOptions,
  DaemonClient,
  type DaemonClientOptions,
  HoldfastError,
} from "@holdfast/agent-connection";
import { CORRELATED_PROMPT_LIFECYCLE as CORRELATED } from "@holdfast/protocol";
import { type ScriptedDaemonOptions, type ScriptedFrame, startScriptedDaemon } from "@holdfast/testkit";
import { expect, onTestFinished } from "vitest";
import { CANARY, witness } from "./privacy.js";

export { CANARY };
export const A = `${CANARY}-a`;
export const B = `${CANARY}-b`;
export const C = `${CANARY}-c`;

/** A scripted daemon with three sessions, and a client that has its hello. */
export async function rig(options?: ScriptedDaemonOptions, clientOptions?: DaemonClientOptions) {
  const daemon = await startScriptedDaemon({ hello: { clientId: `${CANARY}-socket` }, ...options });
  const client = new DaemonClient(daemon.socketPath, clientOptions);
  onTestFinished(async () => {
    client.close();
    await daemon.close();
  });
  const messages = [1, 2].map((n) => ({ role: "user", content: `${CANARY} ${n}` }));
  const sessions = { a: daemon.addSession(A, { messages }), b: daemon.addSession(B), c: daemon.addSession(C) };
  await client.connect();
  await client.waitForHello();

  /** Resolves once each side has handled all that the other sent before. */
  const settle = async () => void (await client.request({ type: "get_state", activeSessionId: "barrier" }));
  const sent = (type: string) => daemon.commands.filter(({ command }) => command.type === type);
  const watch = (route = A, connectionOptions?: DaemonAgentConnectionOptions) =>
    watched(new DaemonAgentConnection(client, route, connectionOptions));
  const attached = async (route = A, connectionOptions?: DaemonAgentConnectionOptions) => {
    const view = watch(route, connectionOptions);
    await view.connection.attach();
    return view;
  };
  /** Begins an attach or a reattach, and gives the honest answer's frames, unsent. */
  const pending = async (connection: DaemonAgentConnection, target?: string) => {
    const gate = daemon.hold(target ? "reattach" : "attach");
    const outcome = outcomeOf(target ? connection.reattach(target) : connection.attach());
    const held = await gate;
    return { outcome, frames: held.run() as [ScriptedFrame, ScriptedFrame, ...ScriptedFrame[]] };
  };
  /** Sends these frames, and resolves once the client has handled them. */
  const deliver = (...frames: ScriptedFrame[]) => {
    daemon.send(...frames);
    return settle();
  };
  return { daemon, client, ...sessions, messages, settle, sent, watch, attached, pending, deliver };
}

export function watched(connection: DaemonAgentConnection) {
  const events: ConnectionEvent[] = [];
  connection.subscribe((event) => {
    events.push(event);
    if (event.type === "closed" || event.type === "connection_status") witness(event);
  });
  /** Resolves when an event with this label has been heard. */
  const heard = (wanted: string) =>
    new Promise<void>((resolve) => {
      if (events.map(label).includes(wanted)) resolve();
      else connection.subscribe((event) => label(event) === wanted && resolve());
    });
  return { connection, events, heard, labels: () => events.map(label) };
}

function label(event: ConnectionEvent): string {
  if (event.type === "session_event") return event.event.type;
  if (event.type === "connection_status") return event.status;
  return event.type === "closed" ? `closed:${event.code}` : event.type;
}

/** The SDK's error that `work` rejects with. */
export function failure(work: Promise<unknown>): Promise<HoldfastError> {
  return work.then(
    () => expect.unreachable("It should have failed."),
    (error) => {
      expect(error).toBeInstanceOf(HoldfastError);
      return error;
    },
  );
}

export async function codeOf(work: Promise<unknown>): Promise<string> {
  return (await failure(work)).code;
}

export function eventFrame(activeSessionId: string, type: string, fields = {}) {
  return { type: "session_event", activeSessionId, event: { type, ...fields } };
}

export function replacedFrame(activeSessionId: string, sessionId: string, snapshotFollows = true) {
  const state = { activeSessionId, sessionId, cwd: "/", isStreaming: false };
  return { type: "session_replaced", activeSessionId, state, messages: [], snapshotFollows };
}

/** The begin and the end of a replacement's empty snapshot. */
export function replacementStream(activeSessionId: string, sessionId: string) {
  const { state } = replacedFrame(activeSessionId, sessionId);
  const ids = { activeSessionId, snapshotId: `snapshot-of-${sessionId}` };
  const snapshot = { activeSessionId, state, summary: state, lastEventSequence: 0 };
  return [
    { type: "session_snapshot_begin", ...ids, snapshot, messageCount: 0, purpose: "replacement" },
    { type: "session_snapshot_end", ...ids, chunkCount: 0, lastEventSequence: 0 },
  ] as const;
}

/** A `recoverDaemon` callback that waits at a gate. */
export function gatedRecovery() {
  let enter = () => {};
  let open = () => {};
  const entered = new Promise<void>((resolve) => {
    enter = resolve;
  });
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  const recoverDaemon = () => {
    enter();
    return opened;
  };
  return { recoverDaemon, entered, open };
}

export type Rig = Awaited<ReturnType<typeof rig>>;

export const correlationId = `${CANARY}-prompt`;

export const proved = (connection: DaemonAgentConnection) => connection.supportsNegotiatedCapability(CORRELATED);

/** `"resolved"`, or the code of the SDK's error. */
export function outcomeOf(work: Promise<unknown>): Promise<string> {
  return work.then(
    () => "resolved",
    () => codeOf(work),
  );
}

export function failedFrame(activeSessionId: string, snapshotId: string, purpose?: string) {
  return { type: "session_snapshot_failed", activeSessionId, snapshotId, purpose, error: `Cannot read /${CANARY}` };
}

export function closedFrame(activeSessionId: string, reason = "killed") {
  return { type: "session_closed", activeSessionId, reason };
}

export function lifecycleFrame(revision: number, activeSessionId = A) {
  const lifecycle = { correlationId, phase: "owned", kind: "model_prompt", revision, deliveryCrossed: false };
  return { type: "prompt_lifecycle", activeSessionId, lifecycle };
}

export function omitFromEcho({ daemon }: Rig) {
  return daemon.intercept("attach", (received) => {
    const frames = received.run();
    const client = frames[0]?.data.client;
    client.capabilities = client.capabilities.filter((name: string) => name !== CORRELATED);
    received.send(...frames);
  });
}

export const attributedFrame = (type: string, activeSessionId = A) => ({
  ...eventFrame(activeSessionId, type),
  attribution: { scope: "prompt", correlationId },
});

export const detachedFrame = (activeSessionId: string) => ({ type: "session_detached", activeSessionId });

export function questionFrame(activeSessionId: string) {
  return { type: "extension_ui_request", activeSessionId, id: "q", method: "select", payload: {} };
}

export function resyncedFrame(activeSessionId: string, sessionId: string, fields = {}) {
  const [{ snapshot }] = replacementStream(activeSessionId, sessionId);
  return { type: "session_resynced", activeSessionId, snapshot: { ...snapshot, messages: [], ...fields } };
}

export function resyncStream(activeSessionId: string, sessionId: string) {
  const [begin, end] = replacementStream(activeSessionId, sessionId);
  return [{ ...begin, purpose: "resync" }, end] as const;
}

/** The refusal that could have come in place of this answer. */
export const refusalOf = ([answer]: ScriptedFrame[]) => ({ ...answer, success: false, error: CANARY });
