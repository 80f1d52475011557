import { existsSync, readFileSync } from "node:fs";
import { DaemonAgentConnection } from "@holdfast/agent-connection";
import { CORRELATED_PROMPT_LIFECYCLE as CORRELATED } from "@holdfast/protocol";
import type { ReceivedCommand, ScriptedFrame } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { codeOf, rig, watched } from "./rig.js";

const TRACES = new URL("../../../shared/traces/", import.meta.url);

/** Makes the SDK call for each recorded command, and plays each recorded frame back to it. */
async function replay(name: string) {
  const lines = readFileSync(new URL(`${name}.jsonl`, TRACES), "utf8")
    .trim()
    .split("\n");
  const [hello, ...trace] = lines.map((line): { from: string; frame: ScriptedFrame } => JSON.parse(line));
  const { daemon, client, settle } = await rig({ hello: hello?.frame });
  const held = new Map<string, ReceivedCommand>();
  const calls: Promise<unknown>[] = [];
  const readings: Promise<ReceivedCommand>[] = [];
  let view: ReturnType<typeof watched> | undefined;

  function perform(command: ScriptedFrame & { type: string }): Promise<unknown> {
    const { type, activeSessionId } = command;
    if (type === "attach" && view) return codeOf(new DaemonAgentConnection(client, activeSessionId).attach());
    if (type === "attach") {
      const ownedSession = command.capabilities.includes("client_owned_sessions");
      view = watched(new DaemonAgentConnection(client, activeSessionId, { ownedSession }));
      return view.connection.attach().then(() => view?.connection.getInitialSnapshot());
    }
    const connection = view?.connection;
    if (!connection) return client.call(command);
    if (type === "reattach") return connection.reattach(command.targetActiveSessionId);
    if (type === "prompt") return connection.prompt(command.message);
    if (type === "prompt_and_wait") return connection.promptAndWait(command.message);
    if (type === "abort") return connection.abort();
    if (type === "wait_for_idle") return connection.waitForIdle();
    if (type === "detach" || type === "complete_owned_session") return connection.dispose();
    if (type !== "get_connection_state") return client.call(command);
    readings.push(daemon.hold("get_messages"), daemon.hold("get_session_context"));
    return connection.getInitialSnapshot();
  }

  function fitted(frame: ScriptedFrame): ScriptedFrame {
    const request = frame.type === "response" ? held.get(frame.id) : undefined;
    if (!request) return frame;
    const echo = frame.data?.client;
    if (!echo) return { ...frame, id: request.id };
    // Whether the recording has a stream depends on what its own client negotiated.
    const capabilities = request.command.capabilities.filter(
      (name: string) => name !== "chunked_snapshot" || echo.capabilities.includes(name),
    );
    return {
      ...frame,
      id: request.id,
      data: { ...frame.data, client: { id: request.command.clientId, capabilities } },
    };
  }

  for (const { from, frame } of trace) {
    if (from === "daemon") daemon.send(fitted(frame));
    else if (frame.command.type !== "ack_result") {
      const reading = readings.shift();
      const gate = reading ?? daemon.hold(frame.command.type);
      if (!reading) calls.push(perform(frame.command));
      const received = await gate;
      expect(received.command.activeSessionId).toBe(frame.command.activeSessionId);
      held.set(frame.id, received);
    }
    await settle();
    expect(view?.connection.supportsNegotiatedCapability(CORRELATED) ?? false).toBe(false);
    expect(view?.connection.supportsCorrelatedPromptLifecycle() ?? false).toBe(false);
  }

  const events = view?.events ?? [];
  const recorded = trace.map(({ frame }) => frame);
  expect(events.flatMap((event) => (event.type === "session_event" ? [event.event] : []))).toEqual(
    recorded.filter(({ type }) => type === "session_event").map(({ event }) => event),
  );
  const notices = events.filter(({ type }) => type !== "session_event");
  return { results: await Promise.all(calls), notices, recorded, connection: view?.connection };
}

function traceTest(title: string, name: string, check: (replayed: Awaited<ReturnType<typeof replay>>) => void) {
  test(title, async ({ skip }) => {
    skip(!existsSync(TRACES), "The recordings of Prime Agent are not in ../shared/traces.");
    check(await replay(name));
  });
}

traceTest("it follows a turn of Prime's, and reads the snapshot after it", "prime-turn", ({ results, notices }) => {
  expect(results[1]).toMatchObject({ messages: [] });
  expect(results[3]).toMatchObject({ messages: [{ role: "user" }, { role: "assistant" }] });
  expect(notices).toEqual([]);
});

traceTest("it follows an abort, and a replacement announced twice", "prime-attach-abort-replace", (replayed) => {
  const { state } = replayed.recorded.find(({ type }) => type === "session_replaced") ?? {};
  expect(replayed.results[0]).toMatchObject({ messages: [{ role: "user" }, { role: "assistant" }] });
  expect(replayed.notices).toMatchObject([{ type: "session_replaced", state: { sessionId: state.sessionId } }]);
});

traceTest("it follows a reattach, a refusal and a kill", "prime-reattach-errors-kill", (replayed) => {
  const { activeSessionId } = replayed.recorded.find(({ type }) => type === "session_closed") ?? {};
  expect(replayed.connection?.activeSessionId).toBe(activeSessionId);
  expect(replayed.results).toContain("unknown_session");
  expect(replayed.notices).toMatchObject([{ type: "session_replaced" }, { type: "closed", code: "session_closed" }]);
});

traceTest("it follows an owned session to its end", "prime-owned", ({ results, notices, connection }) => {
  expect(results[0]).toMatchObject({ sessionId: connection?.sessionId });
  expect(notices).toEqual([]);
});
