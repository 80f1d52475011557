import { join } from "node:path";
import { DaemonClient, type DaemonTransportHandlers } from "@holdfast/agent-connection";
import { encodeFrame, PROTOCOL } from "@holdfast/protocol";
import { startScriptedDaemon } from "@holdfast/testkit";
import { expect, test } from "vitest";
import { A, CANARY, codeOf, failure, rig } from "./rig.js";

test("request gives the whole response, and call gives its data or a typed error", async () => {
  const { client } = await rig();
  expect(await client.request({ type: "no_such_thing" })).toMatchObject({ success: false, command: "no_such_thing" });
  expect((await client.call({ type: "list" })).sessions).toHaveLength(3);
  expect(await codeOf(client.call({ type: "abort", activeSessionId: CANARY }))).toBe("unknown_session");
});

test("a refusal keeps its field, login methods and store reference", async () => {
  const { daemon, client } = await rig();
  const info = { field: "activeSessionId", authMethods: [{ id: "key", name: "Key" }], storeRef: "a".repeat(64) };
  daemon.intercept("abort", (received) => received.fail(CANARY, { code: "authentication_required", ...info }));
  expect(await failure(client.call({ type: "abort", activeSessionId: A }))).toMatchObject(info);
});

test("a prepared command is resent with its ids after a reconnect, and runs once", async () => {
  const { daemon, client, a, sent } = await rig();
  const prompt = client.prepare({ type: "prompt", activeSessionId: A, message: CANARY });
  const gate = daemon.hold("prompt");
  const first = failure(client.call(prompt));
  (await gate).run();
  daemon.dropConnections();
  expect(await first).toMatchObject({ code: "connection_lost", mayHaveBeenDelivered: true });
  expect(await failure(client.call(prompt))).toMatchObject({ code: "not_connected", mayHaveBeenDelivered: true });

  await client.connect();
  await client.call(prompt);
  expect(sent("prompt").map(({ id, clientId }) => [id, clientId])).toEqual(Array(2).fill([prompt.id, client.clientId]));
  expect(a.prompts).toEqual([CANARY]);
  expect(client.transportGeneration).toBe(2);
});

test("each way to miss a daemon has its own code", async () => {
  await using silent = await startScriptedDaemon({ hello: false });
  await using old = await startScriptedDaemon({ hello: { protocol: { ...PROTOCOL, version: 6 } } });
  const missing = new DaemonClient(join(silent.socketPath, "..", CANARY));
  expect(await failure(missing.connect())).toMatchObject({ code: "connect_failed", systemCode: "ENOENT" });
  for (const [daemon, timeoutMs, code] of [
    [silent, 1, "hello_timeout"],
    [old, undefined, "incompatible_daemon"],
  ] as const) {
    const client = new DaemonClient(daemon.socketPath);
    await client.connect();
    expect(await codeOf(client.waitForHello(timeoutMs))).toBe(code);
    client.close();
  }
});

test("an unanswered request times out, and a line that is not JSON ends the transport", async () => {
  const { daemon, client } = await rig();
  daemon.intercept("list", () => {});
  expect(await codeOf(client.request({ type: "list" }, 1))).toBe("request_timeout");
  const pending = codeOf(client.request({ type: "list" }));
  daemon.sendBytes(`{${CANARY}\n`);
  expect(await pending).toBe("invalid_daemon_frame");
});

test("another transport can stand in for the socket, and gets no command before its hello", async () => {
  const calls: string[] = [];
  let handlers!: DaemonTransportHandlers;
  const client = new DaemonClient((given) => {
    handlers = given;
    queueMicrotask(given.onOpen);
    const note = (name: string) => () => void calls.push(name);
    return { write: note("write"), pause: note("pause"), resume: note("resume"), close: note("close") };
  });
  await client.connect();
  const list = client.prepare({ type: "list" });
  const result = client.call(list);
  expect(calls).toEqual([]);
  handlers.onData(Buffer.from(encodeFrame({ type: "daemon_hello", protocol: PROTOCOL })));
  handlers.onData(Buffer.from(encodeFrame({ type: "response", id: list.id, success: true, data: { sessions: [] } })));
  expect(await result).toEqual({ sessions: [] });
  for (const resume of [client.pauseReading(), client.pauseReading()]) resume();
  client.close();
  expect(calls).toEqual(["write", "pause", "resume", "close"]);
});
