import { DaemonAgentConnection, PRIME_AGENT_SDK_FEATURES } from "@holdfast/agent-connection";
import { describe, expect, test } from "vitest";
import {
  A,
  B,
  CANARY,
  codeOf,
  correlationId,
  eventFrame,
  failure,
  replacedFrame,
  replacementStream,
  rig,
} from "./rig.js";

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
});

test("the registry is frozen, and begins with its two tokens", () => {
  expect(Object.isFrozen(PRIME_AGENT_SDK_FEATURES)).toBe(true);
  expect(PRIME_AGENT_SDK_FEATURES.slice(0, 2)).toEqual([
    "bounded_daemon_ingress_v1",
    "negotiated_daemon_session_capabilities_v1",
  ]);
});

describe("correlated prompts", () => {
  test("run once, and their events name them", async () => {
    const { attached, a } = await rig();
    const { connection, events } = await attached();
    expect(await connection.submitCorrelatedPrompt(CANARY, { correlationId })).toMatchObject({ duplicate: false });
    expect(await connection.submitCorrelatedPrompt(CANARY, { correlationId })).toMatchObject({ duplicate: true });
    expect(a.prompts).toEqual([CANARY]);
    expect(events[2]).toMatchObject({ type: "session_event", attribution: { scope: "prompt", correlationId } });
    expect(await connection.cancelPromptLifecycle(correlationId)).toMatchObject({ status: "too_late" });
    expect((await connection.getPromptLifecycles()).records).toMatchObject([{ correlationId, phase: "completed" }]);
  });

  test("are withdrawn by their signal", async () => {
    const { daemon, attached } = await rig();
    const { connection } = await attached();
    const controller = new AbortController();
    void daemon.hold("submit_correlated_prompt").then(() => controller.abort());
    const cancel = daemon.hold("cancel_correlated_prompt");
    const error = await failure(connection.submitCorrelatedPrompt("x", { correlationId, signal: controller.signal }));
    expect(error).toMatchObject({ code: "aborted", mayHaveBeenDelivered: true });
    expect((await cancel).command).toMatchObject({ correlationId });
  });

  test("an owned session's cleanup can be asked after dispose", async () => {
    const { attached } = await rig();
    const { connection } = await attached(A, { ownedSession: true });
    expect(await connection.getOwnedSessionCleanup()).toEqual({ status: "active" });
    await connection.dispose();
    expect(await connection.getOwnedSessionCleanup()).toEqual({ status: "settled" });
  });
});

test("a snapshot whose reading meets a replacement is the replacement's", async () => {
  const { daemon, attached, settle, a } = await rig();
  const { connection, heard } = await attached();
  a.emit({ type: "outdates_the_snapshot" });
  await settle();
  const gate = daemon.hold("get_prompt_lifecycles");
  const snapshot = connection.getInitialSnapshot();
  const held = await gate;
  a.replace("second");
  await heard("session_replaced");
  held.send(...held.run());
  expect((await snapshot).state.sessionId).toBe("second");
});
