import { inspect } from "node:util";
import {
  type ConnectionEvent,
  DaemonAgentConnection,
  type DaemonAgentConnectionOptions,
  DaemonClient,
  type DaemonClientOptions,
  HoldfastError,
} from "@holdfast/agent-connection";
import { type ScriptedDaemonOptions, startScriptedDaemon } from "@holdfast/testkit";
import { expect, onTestFinished } from "vitest";

/** It is part of every id and payload in these tests, so that a leak of any of them shows. */
export const CANARY = "canary";
export const A = `${CANARY}-a`;
export const B = `${CANARY}-b`;
export const C = `${CANARY}-c`;

/** A scripted daemon with three sessions, and a client that has its hello. */
export async function rig(options?: ScriptedDaemonOptions, clientOptions?: DaemonClientOptions) {
  const daemon = await startScriptedDaemon(options);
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
  return { daemon, client, ...sessions, messages, settle, sent, watch, attached };
}

export function watched(connection: DaemonAgentConnection) {
  const events: ConnectionEvent[] = [];
  connection.subscribe((event) => void events.push(event));
  onTestFinished(() => expectPrivate(events.filter(({ type }) => type === "closed")));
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

/** The SDK's error that `work` rejects with, checked for leaks. */
export function failure(work: Promise<unknown>): Promise<HoldfastError> {
  return work.then(
    () => expect.unreachable("It should have failed."),
    (error) => {
      expect(error).toBeInstanceOf(HoldfastError);
      expectPrivate(error);
      return error;
    },
  );
}

export async function codeOf(work: Promise<unknown>): Promise<string> {
  return (await failure(work)).code;
}

function expectPrivate(value: unknown) {
  const shown = inspect(value, { depth: null, showHidden: true });
  expect(shown).not.toMatch(new RegExp(`${CANARY}|holdfast-client:|holdfast-connection:|\\.sock`));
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
