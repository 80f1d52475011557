import { DaemonAgentConnection } from "@holdfast/agent-connection";
import type { ScriptedFrame } from "@holdfast/testkit";
import { describe, expect, test } from "vitest";
import { A, B, C, CANARY, codeOf, eventFrame, failure, replacedFrame, replacementStream, rig } from "./rig.js";

describe("attach", () => {
  test("assembles a chunked snapshot, and follows a turn", async () => {
    const { attached, messages, a } = await rig();
    const { connection, labels, events } = await attached();
    expect((await connection.getInitialSnapshot()).messages).toEqual(messages);
    await connection.promptAndWait(CANARY);
    expect([labels()[0], labels().at(-1)]).toEqual(["agent_start", "agent_end"]);
    expect(events[0]).toMatchObject({ cursor: { ...a.cursor, sequence: 1 }, emittedAt: expect.any(String) });
    expect((await connection.getInitialSnapshot()).messages).toHaveLength(4);
  });

  test("requests only what is offered, and sends its environment only where it is of use", async () => {
    const { attached, sent } = await rig({ capabilities: ["attach_snapshot", "client_owned_sessions"] });
    await attached(A);
    await attached(B, { ownedSession: true, launchEnv: { X: "1", UNSET: undefined } });
    const [plain, owned] = sent("attach").map(({ command }) => command);
    expect(plain).toMatchObject({ capabilities: ["attach_snapshot"], supportsExtensionUi: false });
    expect([plain?.launchEnv, owned?.launchEnv]).toEqual([undefined, { X: "1" }]);
  });

  test("does not wait for a stream that it did not ask for", async () => {
    const { daemon, attached, messages } = await rig({ capabilities: ["attach_snapshot"] });
    daemon.intercept("attach", (received) => {
      received.respond({ ...received.run()[0]?.data, snapshotStream: { id: "never", messageCount: 2 } });
    });
    expect((await (await attached()).connection.getInitialSnapshot()).messages).toEqual(messages);
  });

  test("takes a bare summary, and reads the messages when asked", async () => {
    const { attached, messages } = await rig({ capabilities: [] });
    const { connection, events } = await attached(B);
    await connection.reattach(A);
    expect(events).toMatchObject([{ type: "session_replaced", messages }]);
    expect((await (await attached()).connection.getInitialSnapshot()).messages).toEqual(messages);
  });

  type Frames = [ScriptedFrame, ScriptedFrame, ScriptedFrame, ScriptedFrame, ScriptedFrame];
  const set = Object.assign;
  test.each<[string, string, (frames: Frames) => unknown]>([
    ["another client", "invalid_attach_result", ([{ data }]) => set(data.client, { id: CANARY })],
    ["another session", "invalid_attach_result", ([{ data }]) => set(data, { activeSessionId: B })],
    ["another generation", "invalid_attach_result", ([{ data }]) => set(data.lastEventCursor, { generation: CANARY })],
    ["no client", "invalid_attach_result", ([{ data }]) => delete data.client],
    ["no echo", "invalid_capabilities", ([{ data }]) => delete data.client.capabilities],
    ["a duplicate", "invalid_capabilities", ([{ data }]) => data.client.capabilities.push("slim_attach")],
    ["what was not requested", "invalid_capabilities", ([{ data }]) => data.client.capabilities.push(CANARY)],
    ["two conversations", "invalid_snapshot", ([{ data }]) => set(data.snapshot.state, { sessionId: CANARY })],
    ["a missing chunk", "invalid_snapshot", (frames) => frames.splice(2, 1)],
    ["an end at another place", "invalid_snapshot", (frames) => set(frames[4].lastEventCursor, { sequence: 9 })],
    ["a failure before its begin", "snapshot_failed", (frames) => set(frames[1], { type: "session_snapshot_failed" })],
    ["no end", "snapshot_timeout", (frames) => frames.pop()],
  ])("fails on an answer with %s, and can be tried again", async (_name, code, lie) => {
    const { daemon, watch } = await rig();
    const { connection, labels } = watch(A, code === "snapshot_timeout" ? { snapshotTimeoutMs: 200 } : {});
    const gate = daemon.hold("attach");
    const attach = codeOf(connection.attach());
    const held = await gate;
    const frames = held.run() as Frames;
    lie(frames);
    held.send(...frames);
    expect(await attach).toBe(code);
    await connection.attach();
    expect(labels()).toEqual([]);
  });

  test("a later reattach rejects an earlier one at once, whose answer then changes nothing", async () => {
    const { daemon, attached, b, c, settle, sent } = await rig();
    const { connection, events } = await attached();
    const gates = Promise.all([daemon.hold("reattach"), daemon.hold("reattach")]);
    const toB = codeOf(connection.reattach(B));
    const toC = connection.reattach(C);
    expect(await toB).toBe("attach_superseded");
    const [heldB, heldC] = await gates;
    heldB.release();
    b.emit({ type: "of_b" });
    await settle();
    expect(connection.activeSessionId).toBe(A);
    heldC.release();
    await toC;
    await settle();
    expect(events).toMatchObject([{ type: "session_replaced", state: { sessionId: c.sessionId } }]);
    expect(sent("detach").map(({ command }) => command.activeSessionId)).toEqual([B]);
  });

  test("a refused reattach leaves the connection on its session, with no event missed", async () => {
    const { daemon, attached, a, settle } = await rig();
    const { connection, labels } = await attached();
    const gate = daemon.hold("reattach");
    const reattach = codeOf(connection.reattach(CANARY));
    const held = await gate;
    a.emit({ type: "during" });
    held.release();
    expect(await reattach).toBe("unknown_session");
    a.emit({ type: "after" });
    await settle();
    expect(labels()).toEqual(["during", "after"]);
  });

  test("starts again if the session is replaced under it", async () => {
    const { daemon, watch, a } = await rig();
    const { connection } = watch();
    const gate = daemon.hold("attach");
    const attach = connection.attach();
    const held = await gate;
    held.send(...held.run().slice(0, 2));
    a.replace("second");
    await attach;
    expect(connection.sessionId).toBe("second");
  });
});

describe("replacement", () => {
  test("is told once, before the events that waited behind it", async () => {
    const { daemon, attached, settle } = await rig();
    const { connection, labels } = await attached();
    const [begin, end] = replacementStream(A, "second");
    daemon.send(replacedFrame(A, "second"), eventFrame(A, "one"), replacedFrame(A, "second"), begin);
    daemon.send(eventFrame(A, "two"));
    await settle();
    expect(labels()).toEqual([]);
    daemon.send(end);
    await settle();
    expect(labels()).toEqual(["session_replaced", "one", "two"]);
    expect(connection.sessionId).toBe("second");
  });

  test("whose snapshot never comes is retired by a reattach, and its late frames start nothing", async () => {
    const { daemon, attached, b, settle, sent } = await rig();
    const { connection, labels } = await attached();
    daemon.send(replacedFrame(A, "second"), eventFrame(A, "held"));
    await settle();
    const gate = daemon.hold("reattach");
    const reattach = connection.reattach(B);
    const held = await gate;
    const failed = { type: "session_snapshot_failed", activeSessionId: A, snapshotId: "new", purpose: "replacement" };
    daemon.send(...replacementStream(A, "second"), failed, eventFrame(A, "late"));
    held.release();
    await reattach;
    b.emit({ type: "of_b" });
    b.close();
    await settle();
    expect(labels()).toEqual(["session_replaced", "of_b", "closed:session_closed"]);
    expect(sent("attach")).toHaveLength(1);
  });

  test("whose snapshot fails is repaired by a new attach", async () => {
    const { daemon, attached } = await rig();
    const { connection, heard } = await attached();
    daemon.addSession(A, { sessionId: "second" });
    daemon.send(replacedFrame(A, "second"), { type: "session_snapshot_failed", activeSessionId: A, snapshotId: "s" });
    await heard("session_replaced");
    expect(connection.sessionId).toBe("second");
  });

  test.each([
    [128, 0, false],
    [129, 0, true],
    [2, 100_000, false],
    [3, 100_000, true],
  ])("with %i frames of %i bytes behind it overflows: %s", async (count, bytes, overflows) => {
    const { daemon, attached, settle } = await rig();
    const { connection, labels } = await attached();
    const frames = Array(count).fill(eventFrame(A, "held", { text: "x".repeat(bytes) }));
    daemon.send(replacedFrame(A, "second"), ...frames, ...replacementStream(A, "second"));
    await settle();
    if (!overflows) return expect(labels()).toEqual(["session_replaced", ...Array(count).fill("held")]);
    expect(labels()).toEqual(["closed:held_frames_overflow"]);
    expect(await codeOf(connection.attach())).toBe("held_frames_overflow");
  });
});

describe("listeners and endings", () => {
  test("a listener that throws harms no other, and one that disposes hears no more", async () => {
    const { daemon, attached, settle } = await rig();
    const { connection } = await attached();
    const types: string[] = [];
    connection.subscribe(() => Promise.reject(new Error(CANARY)));
    connection.subscribe(() => expect.unreachable());
    connection.subscribe((event) => types.push(event.type) && connection.dispose());
    daemon.send(replacedFrame(A, "second"), eventFrame(A, "held"), ...replacementStream(A, "second"));
    await settle();
    expect(types).toEqual(["session_replaced"]);
  });

  test("a question reaches listeners, and its answer the daemon", async () => {
    const { daemon, attached, sent, settle } = await rig();
    const { connection, events } = await attached();
    const request = { id: "q", method: "select", payload: { options: ["yes"] } };
    daemon.send({ type: "extension_ui_request", activeSessionId: A, ...request });
    await settle();
    expect(events).toMatchObject([{ type: "extension_ui_request", request }]);
    await connection.respondToExtensionUiRequest("q", { value: "yes" });
    expect(sent("extension_ui_response")[0]?.command).toMatchObject({ requestId: "q", response: { value: "yes" } });
  });

  test("a signal ends the wait, and says whether the prompt was sent", async () => {
    const { daemon, attached, sent } = await rig();
    const { connection } = await attached();
    const controller = new AbortController();
    void daemon.hold("prompt_and_wait").then(() => controller.abort(CANARY));
    for (const mayHaveBeenDelivered of [true, false]) {
      const error = await failure(connection.promptAndWait(CANARY, { signal: controller.signal }));
      expect(error).toMatchObject({ code: "aborted", mayHaveBeenDelivered });
    }
    expect(sent("prompt_and_wait")).toHaveLength(1);
  });

  test("a policy is refused where the daemon would ignore it", async () => {
    const { attached, a } = await rig();
    expect(await codeOf((await attached()).connection.prompt("x", { approve: "none" }))).toBe("capability_not_offered");
    expect(a.prompts).toEqual([]);
  });

  test("dispose detaches or ends an owned session, and fails what is unanswered", async () => {
    const { daemon, client, attached, sent } = await rig();
    const { connection } = await attached();
    daemon.intercept("wait_for_idle", () => {});
    const waiting = codeOf(connection.waitForIdle());
    await Promise.all([connection.dispose(), connection.dispose()]);
    expect(await waiting).toBe("connection_disposed");
    await (await DaemonAgentConnection.attach(client, B, { ownedSession: true, closeClientOnDispose: true })).dispose();
    expect(sent("detach")).toMatchObject([{ command: { activeSessionId: A } }]);
    expect(sent("complete_owned_session")).toMatchObject([{ command: { activeSessionId: B } }]);
    expect(client.isClosed).toBe(true);
  });

  test("closing the client tells each live connection once", async () => {
    const { client, attached, watch } = await rig();
    const views = [await attached(A), watch(B), await attached(C)];
    await views[2]?.connection.dispose();
    client.close();
    client.close();
    expect(views.map(({ labels }) => labels())).toEqual([["closed:client_closed"], ["closed:client_closed"], []]);
  });
});
