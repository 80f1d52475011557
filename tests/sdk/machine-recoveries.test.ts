// A recovery that meets another loss, an attach, or a session that has moved or gone.

import { SESSION_CONTROL } from "@holdfast/protocol";
import { expect, test, vi } from "vitest";
import {
  A,
  attributedFrame,
  B,
  CANARY,
  closedFrame,
  codeOf,
  detachedFrame,
  eventFrame,
  gatedRecovery,
  lifecycleFrame,
  outcomeOf,
  proved,
  rig,
} from "./rig.js";

const recoverDaemon = () => {};
const RECOVERED = ["reconnecting", "session_resynced", "connected"];

/** A connection whose recovery waits in its callback. */
async function recovering(reason?: "update") {
  const setup = await rig();
  const { entered, open, ...gate } = gatedRecovery();
  const callback = vi.fn(gate.recoverDaemon);
  const view = await setup.attached(A, { recoverDaemon: callback });
  setup.daemon.dropConnections(reason);
  await entered;
  const move = (route: string) => {
    setup.a.close();
    return setup.daemon.addSession(route, { sessionId: setup.a.sessionId });
  };
  return { ...setup, ...view, callback, open, move };
}

test.each([
  ["update", undefined],
  [undefined, "update"],
] as const)("an update counts whichever loss it is (%s, then %s)", async (first, second) => {
  const { daemon, connection, open, move, heard } = await recovering(first);
  open();
  await daemon.hold("attach");
  daemon.dropConnections(second);
  move("moved");
  await heard("connected");
  expect(connection.activeSessionId).toBe("moved");
});

test("a loss in the middle of its snapshot starts the next try", async () => {
  const { daemon, open, heard, labels, deliver } = await recovering();
  open();
  await deliver(...(await daemon.hold("attach")).run().slice(0, -1));
  daemon.dropConnections();
  await heard("connected");
  expect(labels()).toEqual(RECOVERED);
});

test("it follows a session that moves twice", async () => {
  const { daemon, connection, open, move, heard } = await recovering("update");
  const moved = move("moved");
  open();
  await daemon.hold("attach");
  daemon.dropConnections("update");
  moved.close();
  move("again");
  await heard("connected");
  expect(connection.activeSessionId).toBe("again");
});

test.each([
  [A, "moved"],
  [B, B],
])("an attach to %s during an update ends at %s", async (target, route) => {
  const { connection, open, move, callback } = await recovering("update");
  const attach = connection.reattach(target);
  move("moved");
  open();
  await attach;
  expect([connection.activeSessionId, callback.mock.calls.length]).toEqual([route, 1]);
});

test("a session's close for an update starts the recovery, with no callback", async () => {
  const { daemon, attached } = await rig();
  const { heard, labels } = await attached();
  daemon.send(closedFrame(A, "update"));
  await heard("connected");
  expect(labels()).toEqual(RECOVERED);
});

test("a transport that comes and goes while the callback runs does not start it again", async () => {
  const { client, open, heard, callback, deliver, labels, settle } = await recovering();
  await client.connect();
  await settle();
  await deliver(eventFrame(A, "stray"), closedFrame(A));
  client.resetTransportForReconnect();
  open();
  await heard("connected");
  expect([callback.mock.calls.length, labels()]).toEqual([1, RECOVERED]);
});

test("an attach does not wait for the callback once there is a transport, nor fail by its return", async () => {
  const { client, connection, open, pending, deliver, settle, sent, labels } = await recovering();
  await client.connect();
  await settle();
  const { outcome, frames } = await pending(connection);
  open();
  await settle();
  await deliver(...frames);
  expect([await outcome, sent("attach").length, labels()]).toEqual(["resolved", 2, RECOVERED]);
});

test.each([
  ["update", [], "unknown_session", "connected"],
  ["update", [SESSION_CONTROL], "unknown_session", "closed:unknown_session"],
  [undefined, [], "unknown_session", "closed:unknown_session"],
  ["update", [], "session_closed", "closed:session_closed"],
] as const)("after the loss %s of a daemon with %j, the refusal %s ends in %s", async (reason, more, code, last) => {
  const { daemon, open, heard, labels } = await recovering(reason);
  daemon.capabilities = [...daemon.capabilities, ...more];
  open();
  (await daemon.hold("attach")).fail(CANARY, { code });
  await heard(last);
  expect(labels().at(-1)).toBe(last);
});

test("a moved session that is closed ends the recovery", async () => {
  const { daemon, open, move, heard, labels } = await recovering("update");
  move("moved");
  open();
  (await daemon.hold("attach")).fail(CANARY, { code: "session_closed" });
  await heard("closed:session_closed");
  expect(labels()).toHaveLength(2);
});

test("a reattach that is refused during it rejects, and the recovery goes on to the former session", async () => {
  const { connection, open, heard, labels } = await recovering();
  const reattach = codeOf(connection.reattach(CANARY));
  open();
  expect(await reattach).toBe("unknown_session");
  await heard("connected");
  expect([labels(), connection.activeSessionId, proved(connection)]).toEqual([RECOVERED, A, true]);
});

test("an attach that is refused during it ends it, and commands wait no more", async () => {
  const { connection, open, labels, a } = await recovering();
  const calls = [connection.attach(), connection.prompt(CANARY)].map(codeOf);
  a.close();
  open();
  expect(await calls[0]).toBe("session_closed");
  expect(labels()).toEqual(["reconnecting", "closed:session_closed"]);
  expect(await calls[1]).toBe("session_closed");
});

test("each recovery is told, and each status once, also if a listener attaches in between", async () => {
  const { daemon, attached } = await rig();
  const { connection, labels } = await attached(A, { recoverDaemon });
  const lose = () => {
    daemon.dropConnections();
    return new Promise((resolve) => connection.subscribe((event) => event.status === "connected" && resolve(event)));
  };
  await lose();
  const stop = connection.subscribe(({ type }) => {
    if (type !== "session_resynced") return;
    stop();
    void daemon.hold("attach").then(() => daemon.dropConnections());
    return connection.attach();
  });
  await lose();
  expect(labels()).toEqual([...RECOVERED, ...RECOVERED.toSpliced(1, 0, "session_resynced")]);
});

test("a loss starts no recovery for a connection that follows no session", async () => {
  const { daemon, client, attached, watch, deliver } = await rig();
  const [unused, detached] = [watch(B, { recoverDaemon }), await attached(A, { recoverDaemon })];
  await deliver(detachedFrame(A));
  daemon.dropConnections();
  await new Promise((resolve) => client.onClose(resolve));
  expect([unused.labels(), detached.labels()]).toEqual([[], ["closed:connection_lost"]]);
});

test("a first attach that meets a loss is finished by the recovery, with no resync", async () => {
  const { daemon, watch, pending } = await rig();
  const { connection, labels } = watch(A, { recoverDaemon });
  const { outcome } = await pending(connection);
  daemon.dropConnections();
  expect([await outcome, labels()]).toEqual(["resolved", ["reconnecting", "connected"]]);
});

test("an attach without a transport fails, and tells nobody", async () => {
  const { client, attached } = await rig();
  const { connection, labels } = await attached();
  client.resetTransportForReconnect();
  expect([await outcomeOf(connection.attach()), labels()]).toEqual(["transport_reset", []]);
});

test("the client's close stays the cause of a connection's end", async () => {
  const { client, attached } = await rig();
  const { connection } = await attached();
  client.close();
  await Promise.all([connection.dispose(), connection.dispose()]);
  expect(await codeOf(connection.attach())).toBe("client_closed");
});

test("a listener that attaches before it has heard a recovery's resync still hears of the gap", async () => {
  const { daemon, attached, a } = await rig();
  const { connection, labels, events } = await attached(A, { recoverDaemon() {} });
  const gate = daemon.hold("attach");
  daemon.dropConnections();
  const held = await gate;
  a.emit({ type: "missed" });
  a.emit({ type: "overtaken" });
  const attachedAgain = new Promise((resolve) => {
    const stop = connection.subscribe(() => {
      stop();
      resolve(connection.attach());
    });
  });
  held.send({ ...attributedFrame("overtaken"), meta: { cursor: a.cursor } }, lifecycleFrame(1), ...held.run());
  await attachedAgain;
  expect(labels()).toEqual(["reconnecting", "overtaken", "session_resynced", "connected"]);
  expect(events[2]).not.toHaveProperty("snapshot.promptLifecycles");
});

test("a listener that attaches when it hears a recovery's resync is told `connected` once", async () => {
  const { daemon, attached } = await rig();
  const { connection, labels } = await attached(A, { recoverDaemon() {} });
  daemon.dropConnections();
  await new Promise((resolve) => {
    connection.subscribe(({ type }) => type === "session_resynced" && resolve(connection.attach()));
  });
  expect(labels()).toEqual(["reconnecting", "session_resynced", "connected"]);
});
