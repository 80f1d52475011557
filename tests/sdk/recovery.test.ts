import { expect, test } from "vitest";
import { A, B, CANARY, codeOf, failure, gatedRecovery, outcomeOf, rig } from "./rig.js";

const recoverDaemon = () => {};

test("an unanswered prompt is resent with its ids after the new attach, and runs once", async () => {
  const { daemon, attached, a } = await rig();
  const { connection, labels } = await attached(A, { recoverDaemon });
  const gate = daemon.hold("prompt_and_wait");
  const turn = connection.promptAndWait(CANARY);
  const first = await gate;
  daemon.dropConnections();
  first.run();
  await turn;
  expect(daemon.commands.slice(2)).toMatchObject([
    { command: { type: "attach" } },
    { id: first.id, clientId: first.clientId },
  ]);
  expect(a.prompts).toEqual([CANARY]);
  expect(labels()).toEqual(["reconnecting", "session_resynced", "connected"]);
});

test("a connection that was away during a replacement does not prompt it", async () => {
  const { daemon, attached, a } = await rig();
  const recovery = gatedRecovery();
  const { connection, labels } = await attached(A, recovery);
  const gate = daemon.hold("prompt");
  const sentBefore = failure(connection.prompt(CANARY));
  await gate;
  daemon.dropConnections();
  await recovery.entered;
  const askedWhileAway = failure(connection.prompt(CANARY));
  a.replace("second");
  recovery.open();
  expect(await sentBefore).toMatchObject({ code: "session_replaced", mayHaveBeenDelivered: true });
  expect(await askedWhileAway).toMatchObject({ code: "session_replaced", mayHaveBeenDelivered: false });
  expect(labels()).toEqual(["reconnecting", "session_replaced", "connected"]);
  await connection.prompt("knowingly");
  expect(a.prompts).toEqual(["knowingly"]);
});

test("after an update it finds its conversation under a new route, with no callback", async () => {
  const { daemon, attached, a } = await rig();
  const { connection, heard, labels } = await attached();
  daemon.dropConnections("update");
  a.close();
  daemon.addSession("moved", { sessionId: a.sessionId });
  await heard("connected");
  expect(connection.activeSessionId).toBe("moved");
  expect(labels()).toEqual(["reconnecting", "session_resynced", "connected"]);
});

test("it goes on through a callback that throws and a second loss", async () => {
  const { daemon, attached } = await rig();
  let calls = 0;
  const { heard, labels } = await attached(A, { recoverDaemon: () => ++calls === 1 && Promise.reject(CANARY) });
  void daemon.hold("attach").then(() => daemon.dropConnections());
  daemon.dropConnections();
  await heard("connected");
  expect(calls).toBe(3);
  expect(labels()).toEqual(["reconnecting", "session_resynced", "connected"]);
});

test("a reattach that meets a loss is finished by the recovery", async () => {
  const { daemon, attached } = await rig();
  const { connection, labels } = await attached(A, { recoverDaemon });
  void daemon.hold("reattach").then(() => daemon.dropConnections());
  await connection.reattach(B);
  expect(connection.activeSessionId).toBe(B);
  expect(labels()).toEqual(["reconnecting", "session_replaced", "connected"]);
});

test("two connections on one client share the new transport", async () => {
  const { daemon, attached } = await rig();
  const views = [await attached(A, { recoverDaemon }), await attached(B, { recoverDaemon })];
  daemon.dropConnections();
  await Promise.all(views.map(({ heard }) => heard("connected")));
  expect(daemon.connectionCount).toBe(2);
});

test("a recovery has a deadline, also if its callback never returns", async () => {
  const { daemon, attached } = await rig();
  const { heard, labels } = await attached(A, { ...gatedRecovery(), reconnectTimeoutMs: 1 });
  daemon.dropConnections();
  await heard("closed:recovery_failed");
  expect(labels()).toEqual(["reconnecting", "closed:recovery_failed"]);
});

test("a session that closed meanwhile ends the recovery", async () => {
  const { daemon, attached, a } = await rig();
  const { heard, labels } = await attached(A, { recoverDaemon });
  daemon.dropConnections();
  a.close();
  await heard("closed:session_closed");
  expect(labels()).toEqual(["reconnecting", "closed:session_closed"]);
});

test.each([
  [undefined, "daemon_shutdown"],
  [{ code: "store_unavailable" }, "store_unavailable"],
])("a shutdown (%j) is final", async (errorInfo, code) => {
  const { daemon, attached } = await rig();
  const { heard, labels } = await attached(A, { recoverDaemon });
  daemon.send({ type: "daemon_closing", reason: "shutdown", errorInfo });
  daemon.dropConnections();
  await heard(`closed:${code}`);
  expect(labels()).toEqual([`closed:${code}`]);
});

test("without a callback a loss closes the connection, until it is attached again", async () => {
  const { daemon, client, attached, a } = await rig();
  const { connection, heard } = await attached();
  daemon.dropConnections();
  await heard("closed:connection_lost");
  await client.connect();
  expect(await codeOf(connection.prompt(CANARY))).toBe("connection_lost");
  await connection.attach();
  await connection.prompt("again");
  expect(a.prompts).toEqual(["again"]);
});

test("a prompt from a peer's listener, before its own connection hears of the loss, waits for the recovery", async () => {
  const { daemon, attached, a } = await rig();
  const [peer, { connection }] = [await attached(B, { recoverDaemon }), await attached(A, { recoverDaemon })];
  const outcome = new Promise((resolve) => {
    const stop = peer.connection.subscribe(() => {
      stop();
      resolve(outcomeOf(connection.prompt(CANARY)));
    });
  });
  daemon.dropConnections();
  expect([await outcome, a.prompts]).toEqual(["resolved", [CANARY]]);
});

test("such a prompt does not reach a replacement through a transport that the listener opens", async () => {
  const { daemon, client, attached, a } = await rig();
  const [peer, { connection }] = [await attached(B), await attached(A, { recoverDaemon })];
  const outcome = new Promise((resolve) => {
    const stop = peer.connection.subscribe(() => {
      stop();
      a.replace("second");
      void client.connect();
      resolve(outcomeOf(connection.prompt(CANARY)));
    });
  });
  daemon.dropConnections();
  expect([await outcome, a.prompts]).toEqual(["session_replaced", []]);
});
