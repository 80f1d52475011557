import type { DaemonAgentConnection } from "@holdfast/agent-connection";
import { ACP_UPDATES, CORRELATED_PROMPT_LIFECYCLE as CORRELATED } from "@holdfast/protocol";
import type { ScriptedFrame } from "@holdfast/testkit";
import { describe, expect, test } from "vitest";
import {
  A,
  B,
  C,
  CANARY,
  closedFrame,
  codeOf,
  correlationId,
  eventFrame,
  failure,
  gatedRecovery,
  lifecycleFrame,
  omitFromEcho,
  outcomeOf,
  proved,
  type Rig,
  replacedFrame,
  replacementStream,
  rig,
} from "./rig.js";

type Frames = [ScriptedFrame, ScriptedFrame, ScriptedFrame, ScriptedFrame, ScriptedFrame];
const set = Object.assign;

describe("rule 1: the proof needs offer, request and echo", () => {
  test.each([
    ["no offer", ["attach_snapshot"]],
    ["a bare summary", [CORRELATED]],
    ["no echo", undefined],
  ])("is false with %s, and correlated methods then send nothing", async (_name, capabilities) => {
    const setup = await rig({ capabilities });
    if (!capabilities) omitFromEcho(setup);
    const { connection } = await setup.attached();
    expect(proved(connection)).toBe(false);
    expect(await codeOf(connection.submitCorrelatedPrompt(CANARY, { correlationId }))).toBe("capability_not_proved");
    expect(await codeOf(connection.cancelPromptLifecycle(correlationId))).toBe("capability_not_proved");
    expect(await codeOf(connection.getPromptLifecycles())).toBe("capability_not_proved");
    await setup.settle();
    expect(setup.daemon.commands.map(({ command }) => command.type)).toEqual(["attach", "get_state"]);
    expect(await connection.getInitialSnapshot()).not.toHaveProperty("promptLifecycles");
  });

  test("requests only what is offered, and sends its environment only where it is of use", async () => {
    const { attached, sent } = await rig({ capabilities: ["attach_snapshot", "client_owned_sessions"] });
    await attached(A);
    await attached(B, { ownedSession: true, launchEnv: { X: "1", UNSET: undefined } });
    const [plain, owned] = sent("attach").map(({ command }) => command);
    expect(plain).toMatchObject({ capabilities: ["attach_snapshot"], supportsExtensionUi: false });
    expect([plain?.launchEnv, owned?.launchEnv]).toEqual([undefined, { X: "1" }]);
  });

  test("takes a bare summary, and reads the messages when asked", async () => {
    const { attached, messages } = await rig({ capabilities: [] });
    const { connection, events } = await attached(B);
    await connection.reattach(A);
    expect(events).toMatchObject([{ type: "session_replaced", messages }]);
    expect((await (await attached()).connection.getInitialSnapshot()).messages).toEqual(messages);
  });

  test("the offer is true before an attach, and the proof only after it", async () => {
    const { connection } = (await rig()).watch();
    expect([connection.supportsCorrelatedPromptLifecycle(), proved(connection)]).toEqual([true, false]);
    await connection.attach();
    expect([connection.supportsCorrelatedPromptLifecycle(), proved(connection)]).toEqual([true, true]);
    // This one is offered, and was not requested.
    expect(connection.supportsNegotiatedCapability(ACP_UPDATES)).toBe(false);
  });

  test("a daemon that would echo anything is not asked for what it did not offer", async () => {
    const { daemon, attached } = await rig({ capabilities: ["attach_snapshot"] });
    daemon.intercept("attach", (received) => {
      const { clientId: id, capabilities } = received.command;
      received.respond({ ...received.run()[0]?.data, client: { id, capabilities } });
    });
    const { connection } = await attached();
    expect([connection.supportsCorrelatedPromptLifecycle(), proved(connection)]).toEqual([false, false]);
  });

  test("a bare summary proves nothing, whatever it claims", async () => {
    const { daemon, attached } = await rig();
    daemon.intercept("attach", (received) => {
      const { snapshot, client } = received.run()[0]?.data ?? {};
      received.respond({ ...snapshot.state, client });
    });
    const { connection } = await attached();
    expect(proved(connection)).toBe(false);
    await connection.attach();
    expect(proved(connection)).toBe(false);
  });
});

describe("rule 2: bad capability data is never proof", () => {
  test("is never made from a malformed offer", async () => {
    const { watch } = await rig({ hello: { serverCapabilities: [CORRELATED, CORRELATED] } });
    expect(await codeOf(watch().connection.attach())).toBe("invalid_capabilities");
  });

  test.each<[string, string, (frames: Frames) => unknown]>([
    ["another client", "invalid_attach_result", ([{ data }]) => set(data.client, { id: CANARY })],
    ["another session", "invalid_attach_result", ([{ data }]) => set(data, { activeSessionId: B })],
    ["another generation", "invalid_attach_result", ([{ data }]) => set(data.lastEventCursor, { generation: CANARY })],
    [
      "a replay of another generation",
      "invalid_attach_result",
      ([{ data }]) => set(data.replay.toCursor, { generation: CANARY }),
    ],
    ["another protocol", "invalid_attach_result", ([{ data }]) => set(data.protocol, { name: CANARY })],
    ["an echo that is no list", "invalid_capabilities", ([{ data }]) => set(data.client, { capabilities: CORRELATED })],
    [
      "an echo of what was only offered",
      "invalid_capabilities",
      ([{ data }]) => data.client.capabilities.push(ACP_UPDATES),
    ],
    ["no data", "invalid_attach_result", ([answer]) => set(answer, { data: null })],
    ["neither snapshot nor summary", "invalid_attach_result", ([{ data }]) => delete data.snapshot],
    ["a protocol that is no record", "invalid_attach_result", ([{ data }]) => set(data, { protocol: null })],
    ["an older protocol", "invalid_attach_result", ([{ data }]) => set(data.protocol, { version: 6 })],
    ["a version that is no number", "invalid_attach_result", ([{ data }]) => set(data.protocol, { version: "7" })],
    ["a malformed cursor", "invalid_attach_result", ([{ data }]) => set(data, { lastEventCursor: CANARY })],
    ["no client", "invalid_attach_result", ([{ data }]) => delete data.client],
    ["no echo", "invalid_capabilities", ([{ data }]) => delete data.client.capabilities],
    ["a duplicate", "invalid_capabilities", ([{ data }]) => data.client.capabilities.push("slim_attach")],
    ["what was not requested", "invalid_capabilities", ([{ data }]) => data.client.capabilities.push(CANARY)],
  ])("fails on an answer with %s, and can be tried again", async (_name, code, lie) => {
    const { daemon, watch } = await rig();
    const { connection, labels } = watch();
    const gate = daemon.hold("attach");
    const attach = codeOf(connection.attach());
    const held = await gate;
    const frames = held.run() as Frames;
    lie(frames);
    held.send(...frames);
    expect([await attach, proved(connection)]).toEqual([code, false]);
    await connection.attach();
    expect(labels()).toEqual([]);
  });

  test("a capability that the echo leaves out is not proved, and the others are", async () => {
    const setup = await rig();
    omitFromEcho(setup);
    const { connection } = await setup.attached();
    expect([proved(connection), connection.supportsNegotiatedCapability("slim_attach")]).toEqual([false, true]);
  });

  test.each(["protocol", "replay", "summary", "lastEventCursor", "lastEventSequence", "purpose", "promptLifecycles"])(
    "an answer whose frames have no %s is still proof",
    async (field) => {
      const { watch, pending, deliver, messages } = await rig();
      const { connection } = watch();
      const { outcome, frames } = await pending(connection);
      await deliver(...JSON.parse(JSON.stringify(frames, (key, value) => (key === field ? undefined : value))));
      expect([await outcome, proved(connection)]).toEqual(["resolved", true]);
      expect((await connection.getInitialSnapshot()).messages).toEqual(messages);
    },
  );

  test.each([0, 1, 4])("one cursor is enough (in frame %i)", async (index) => {
    const { watch, pending, deliver, a } = await rig();
    const { connection } = watch();
    const { outcome, frames } = await pending(connection);
    const { data } = frames[0];
    for (const part of [data, data.snapshot, frames[1].snapshot, frames[4]]) delete part.lastEventCursor;
    delete data.replay;
    set([data, frames[1].snapshot][index] ?? frames[4], { lastEventCursor: a.cursor });
    await deliver(...frames);
    expect([await outcome, connection.cursor]).toEqual(["resolved", a.cursor]);
  });
});

describe("rule 3: it commits only after identity and snapshot are checked", () => {
  test("it is false until a chunked snapshot's end", async () => {
    const { watch, pending, deliver } = await rig();
    const { connection } = watch();
    const { outcome, frames } = await pending(connection);
    for (const frame of frames) {
      expect(proved(connection)).toBe(false);
      await deliver(frame);
    }
    expect([await outcome, proved(connection)]).toEqual(["resolved", true]);
  });

  const other = { sessionId: CANARY };
  test.each<[string, (frames: Frames) => unknown]>([
    ["another route", ([{ data }]) => set(data.snapshot, { activeSessionId: B })],
    ["a state of another route", ([{ data }]) => set(data.snapshot.state, { activeSessionId: B })],
    ["a summary of another route", ([{ data }]) => set(data.snapshot.summary, { activeSessionId: B })],
    ["a summary of another conversation", ([{ data }]) => set(data.snapshot.summary, other)],
    [
      "a stream of another conversation",
      ([, { snapshot }]) => set(snapshot.state, other) && set(snapshot.summary, other),
    ],
    ["a stream at another place", ([{ data }]) => set(data.snapshot.lastEventCursor, { sequence: 9 })],
    ["more messages named than sent", ([{ data }]) => set(data.snapshotStream, { messageCount: 3 })],
    ["more messages sent than begun", (frames) => set(frames[1], { messageCount: 1 })],
    ["fewer messages sent than begun", (frames) => set(frames[1], { messageCount: 3 })],
    ["malformed lifecycles", (frames) => set(frames[1].snapshot, { promptLifecycles: { records: [{}], expired: [] } })],
    ["no content", ([{ data }]) => set(data, { snapshot: null })],
    ["a stream that is no record", ([{ data }]) => set(data, { snapshotStream: null })],
    ["a stream without an id", ([{ data }]) => delete data.snapshotStream.id],
    ["a stream without a count", (frames) => delete frames[0].data.snapshotStream.messageCount && frames.splice(1)],
    ["no begin", (frames) => frames.splice(1, 1)],
    ["two begins", (frames) => frames.splice(1, 0, frames[1])],
    ["a missing chunk", (frames) => frames.splice(2, 1)],
    ["one chunk twice", (frames) => frames.splice(2, 1, frames[3])],
    ["a wrong count of chunks", (frames) => set(frames[4], { chunkCount: 3 })],
    ["an end at another cursor", (frames) => set(frames[4].lastEventCursor, { sequence: 9 })],
    ["an end at another sequence", (frames) => set(frames[4], { lastEventSequence: 9 })],
  ])("a snapshot with %s fails the attach", async (_name, lie) => {
    const { watch, pending, deliver } = await rig();
    const { connection } = watch();
    const { outcome, frames } = await pending(connection);
    lie(frames as Frames);
    await deliver(...frames);
    expect([await outcome, proved(connection)]).toEqual(["invalid_snapshot", false]);
  });

  test.each([1, 4])("a snapshot that stops after %i frames times out", async (count) => {
    const { watch, pending, deliver } = await rig();
    const { connection } = watch(A, { snapshotTimeoutMs: 1 });
    const { outcome, frames } = await pending(connection);
    await deliver(...frames.slice(0, count));
    expect([await outcome, proved(connection)]).toEqual(["snapshot_timeout", false]);
  });

  test("does not wait for a stream that it did not ask for", async () => {
    const { daemon, attached, messages } = await rig({ capabilities: ["attach_snapshot"] });
    daemon.intercept("attach", (received) => {
      received.respond({ ...received.run()[0]?.data, snapshotStream: { id: "never", messageCount: 2 } });
    });
    expect((await (await attached()).connection.getInitialSnapshot()).messages).toEqual(messages);
  });

  test.each<[string, boolean, (data: ScriptedFrame, messages: unknown[]) => unknown]>([
    [
      "it was not asked for, whatever its count",
      false,
      (data) => set(data, { snapshotStream: { id: "never", messageCount: 9 } }),
    ],
    ["there is none", true, (data, messages) => delete data.snapshotStream && set(data.snapshot, { messages })],
    ["all its messages are in the answer", true, (data, messages) => set(data.snapshot, { messages })],
  ])("takes the answer's messages if no stream is echoed and %s", async (_name, chunks, edit) => {
    const { watch, pending, deliver, messages } = await rig(chunks ? {} : { capabilities: ["attach_snapshot"] });
    const { connection } = watch();
    const [answer] = (await pending(connection)).frames;
    answer.data.client.capabilities = ["attach_snapshot"];
    edit(answer.data, messages);
    await deliver(answer);
    expect(connection.supportsNegotiatedCapability("attach_snapshot")).toBe(true);
    expect((await connection.getInitialSnapshot()).messages).toEqual(messages);
  });

  test.each([[[]], [undefined]])(
    "waits for a stream that is not echoed if the answer's messages are %j",
    async (inline) => {
      const { watch, pending, deliver, messages } = await rig();
      const { connection } = watch();
      const { outcome, frames } = await pending(connection);
      frames[0].data.client.capabilities = ["attach_snapshot"];
      frames[0].data.snapshot.messages = inline;
      await deliver(...frames);
      expect(await outcome).toBe("resolved");
      expect((await connection.getInitialSnapshot()).messages).toEqual(messages);
    },
  );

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

  test("an answer from before a replacement that overtook it is not committed", async () => {
    const { watch, pending, deliver, a } = await rig();
    const { connection } = watch();
    const { outcome, frames } = await pending(connection);
    a.replace("second");
    await deliver(...frames);
    expect([await outcome, connection.sessionId]).toEqual(["resolved", "second"]);
  });

  test("a session that is replaced under every try fails the attach", async () => {
    const { daemon, watch, sent } = await rig();
    daemon.intercept("attach", (received) => received.send(...received.run().slice(0, 1), replacedFrame(A, "next")));
    expect(await codeOf(watch().connection.attach())).toBe("attach_interrupted");
    expect(sent("attach")).toHaveLength(4);
  });

  test.each([
    [{ type: "session_detached", activeSessionId: A }, "attach_interrupted"],
    [closedFrame(A), "session_closed"],
  ])("%j in the middle of the snapshot fails the attach", async (frame, code) => {
    const { watch, pending, deliver } = await rig();
    const { connection } = watch();
    const { outcome, frames } = await pending(connection);
    await deliver(...frames.toSpliced(2, 0, frame));
    expect([await outcome, proved(connection)]).toEqual([code, false]);
  });
});

describe("rule 4: it turns false at once, and stays false", () => {
  test.each<[string, (connection: DaemonAgentConnection, setup: Rig) => unknown]>([
    ["attach", (connection) => connection.attach()],
    ["reattach", (connection) => connection.reattach(B)],
    ["dispose", (connection) => connection.dispose()],
    ["close", (_, { client }) => client.close()],
    ["a reset", (_, { client }) => client.resetTransportForReconnect()],
  ])("ends in the same stack as %s", async (_name, act) => {
    const setup = await rig();
    const { connection } = await setup.attached();
    expect(proved(connection)).toBe(true);
    const done = act(connection, setup);
    expect(proved(connection)).toBe(false);
    await done;
  });

  test.each([
    ["a replacement's start", replacedFrame(A, "second")],
    ["session_closed", { type: "session_closed", activeSessionId: A, reason: "killed" }],
    ["session_detached", { type: "session_detached", activeSessionId: A }],
  ])("has ended when the client's listeners hear of %s", async (_name, frame) => {
    const { daemon, client, attached } = await rig();
    const { connection } = await attached();
    daemon.send(frame);
    expect(await new Promise((resolve) => client.onMessage(() => resolve(proved(connection))))).toBe(false);
  });

  test("has ended for every connection when the first hears of a loss", async () => {
    const { daemon, attached } = await rig();
    const [first, second] = [await attached(A), await attached(B)];
    expect([proved(first.connection), proved(second.connection)]).toEqual([true, true]);
    daemon.dropConnections();
    const seen = new Promise((resolve) => first.connection.subscribe(() => resolve(proved(second.connection))));
    expect(await seen).toBe(false);
  });

  test.each([replacedFrame(A, "second", false), closedFrame(A)])(
    "has ended when a peer's listener hears $type",
    async (frame) => {
      const { daemon, attached } = await rig();
      const [peer, { connection }] = [await attached(), await attached()];
      expect(proved(connection)).toBe(true);
      daemon.send(frame);
      expect(await new Promise((resolve) => peer.connection.subscribe(() => resolve(proved(connection))))).toBe(false);
    },
  );

  test("has ended when a listener's own call of attach returns", async () => {
    const { attached, a } = await rig();
    const { connection } = await attached();
    a.emit({ type: "one" });
    const seen = new Promise((resolve) =>
      connection.subscribe(() => resolve([outcomeOf(connection.attach()), proved(connection)])),
    );
    const [outcome, proof] = (await seen) as [Promise<string>, boolean];
    expect([proof, await outcome]).toEqual([false, "resolved"]);
  });

  test("a reset forgets the offer and tells no close listener", async () => {
    const { client } = await rig();
    const codes: string[] = [];
    client.onClose(({ code }) => codes.push(code));
    expect(client.supportsServerCapability("attach_snapshot")).toBe(true);
    const pending = codeOf(client.request({ type: "list" }));
    client.resetTransportForReconnect();
    expect(client.supportsServerCapability("attach_snapshot")).toBe(false);
    expect(await pending).toBe("transport_reset");
    expect(codes).toEqual([]);
  });

  test("stays false after a refused reattach, until a new attach", async () => {
    const { attached } = await rig();
    const { connection } = await attached();
    await failure(connection.reattach(CANARY));
    expect(proved(connection)).toBe(false);
    await connection.attach();
    expect(proved(connection)).toBe(true);
  });

  test.each<[string, string, (connection: DaemonAgentConnection, setup: Rig) => unknown]>([
    ["cancelled by dispose", "connection_disposed", (connection) => connection.dispose()],
    ["cancelled by a reset", "transport_reset", (_, { client }) => client.resetTransportForReconnect()],
    ["left ambiguous by a loss", "connection_lost", (_, { daemon }) => daemon.dropConnections()],
  ])("stays false after an attach that is %s", async (_name, code, end) => {
    const setup = await rig();
    const { connection } = await setup.attached();
    const { outcome, frames } = await setup.pending(connection);
    end(connection, setup);
    expect(await outcome).toBe(code);
    await setup.client.connect();
    await setup.settle();
    await setup.deliver(...frames);
    expect(proved(connection)).toBe(false);
  });

  test("a reset starts no recovery", async () => {
    const { client, attached, settle, sent } = await rig();
    const { labels } = await attached(A, { recoverDaemon() {} });
    client.resetTransportForReconnect();
    await client.connect();
    await settle();
    expect([labels(), sent("attach").length]).toEqual([[], 1]);
  });

  test("a replacement does not bring back a proof that had ended before it", async () => {
    const { attached, a } = await rig();
    const { connection, heard } = await attached();
    await failure(connection.reattach(CANARY));
    a.replace("second");
    await heard("session_replaced");
    expect(proved(connection)).toBe(false);
  });

  test.each([true, false])("a replacement restores it on the same attachment (inline: %s)", async (inline) => {
    const { attached, a } = await rig();
    const { connection, heard } = await attached();
    a.replace("second", { inline });
    await heard("session_replaced");
    expect(proved(connection)).toBe(true);
    expect((await connection.getInitialSnapshot()).promptLifecycles).toEqual({ records: [], expired: [] });
  });

  test("a replacement commits without the proof if its query fails", async () => {
    const { daemon, attached, a } = await rig();
    const { connection, heard } = await attached();
    const gate = daemon.hold("get_prompt_lifecycles");
    a.replace("second", { inline: true });
    const query = await gate;
    query.fail(CANARY);
    await heard("session_replaced");
    expect(proved(connection)).toBe(false);
  });
});

describe("rule 5: an older attach never publishes", () => {
  test("is not published by an older attach while a newer one waits", async () => {
    const { daemon, watch, settle } = await rig();
    const { connection } = watch();
    const gates = Promise.all([daemon.hold("attach"), daemon.hold("attach")]);
    const [older, newer] = [codeOf(connection.attach()), connection.attach()];
    const [first, second] = await gates;
    first.release();
    await settle();
    expect([await older, proved(connection)]).toEqual(["attach_superseded", false]);
    second.release();
    await newer;
    expect(proved(connection)).toBe(true);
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

  test("an older attach that is half through its snapshot publishes nothing", async () => {
    const { attached, pending, deliver } = await rig();
    const { connection, labels } = await attached();
    const toB = await pending(connection, B);
    await deliver(...toB.frames.slice(0, -1));
    const toA = await pending(connection);
    expect(await toB.outcome).toBe("attach_superseded");
    await deliver(...toB.frames.slice(-1));
    expect([connection.activeSessionId, proved(connection), labels()]).toEqual([A, false, []]);
    await deliver(...toA.frames);
    expect([await toA.outcome, connection.activeSessionId, proved(connection)]).toEqual(["resolved", A, true]);
  });

  test("an older attach that waits to retry rejects at once, and the retry is for the newer one", async () => {
    const { daemon, attached, sent, c } = await rig();
    const recovery = gatedRecovery();
    const { connection, events } = await attached(A, recovery);
    void daemon.hold("reattach").then(() => daemon.dropConnections());
    const toB = codeOf(connection.reattach(B));
    await recovery.entered;
    const toC = connection.reattach(C);
    expect(await toB).toBe("attach_superseded");
    recovery.open();
    await toC;
    expect(sent("attach").map(({ command }) => command.activeSessionId)).toEqual([A, C]);
    expect(events.filter(({ type }) => type === "session_replaced")).toMatchObject([
      { state: { sessionId: c.sessionId } },
    ]);
  });

  test("an older attach that waited for the hello is never sent", async () => {
    const { client, watch, sent } = await rig();
    client.resetTransportForReconnect();
    const connecting = client.connect();
    const { connection } = watch();
    const outcomes = [connection.reattach(B), connection.reattach(C)].map(outcomeOf);
    await connecting;
    expect(await Promise.all(outcomes)).toEqual(["attach_superseded", "resolved"]);
    expect(sent("attach")).toMatchObject([{ command: { activeSessionId: C } }]);
  });

  test("an older attach's failed wait for the hello does not fail a newer one", async () => {
    const { client, watch } = await rig();
    const { connection } = watch();
    const outcomes = [1, 2].map(() => {
      client.resetTransportForReconnect();
      void outcomeOf(client.connect());
      return outcomeOf(connection.attach());
    });
    expect(await Promise.all(outcomes)).toEqual(["transport_reset", "resolved"]);
  });

  test("an older transport's answer publishes nothing, also on the new socket", async () => {
    const { daemon, watch, pending, deliver } = await rig();
    const { connection } = watch(A, { recoverDaemon() {} });
    const { outcome, frames } = await pending(connection);
    const gate = daemon.hold("attach");
    daemon.dropConnections();
    const again = await gate;
    await deliver(...frames);
    expect(proved(connection)).toBe(false);
    again.release();
    expect([await outcome, proved(connection)]).toEqual(["resolved", true]);
  });

  test("an older transport's bytes that were already read publish nothing", async () => {
    const { daemon, client, watch, pending } = await rig();
    const { connection } = watch();
    const { outcome, frames } = await pending(connection);
    const heard: string[] = [];
    client.onMessage(({ type }) => heard.push(type) && client.resetTransportForReconnect());
    daemon.send({ type: "heartbeats_changed" }, ...frames);
    expect([await outcome, proved(connection), heard]).toEqual(["transport_reset", false, ["heartbeats_changed"]]);
  });
});

describe("rule 6: a peer on the same client can end it", () => {
  test.each<[string, (connection: DaemonAgentConnection, setup: Rig) => unknown]>([
    ["a peer's attach to the session", (_, { attached }) => attached(A)],
    ["a peer's attach with other capabilities", (_, { attached }) => attached(B, { supportsExtensionUi: false })],
    ["a raw detach", (_, { client }) => client.request({ type: "detach", activeSessionId: A })],
    ["a raw detach of all", (_, { client }) => client.request({ type: "detach" })],
    ["a peer's attach with more capabilities", (_, { attached }) => attached(B, { acpUpdates: true })],
    [
      "a peer's attach with as many capabilities",
      (_, { attached }) => attached(B, { acpUpdates: true, supportsExtensionUi: false }),
    ],
    ["a raw attach without capabilities", (_, { client }) => client.request({ type: "attach", activeSessionId: B })],
  ])("it ends in the same stack as %s", async (_name, act) => {
    const setup = await rig();
    const { connection } = await setup.attached();
    const done = act(connection, setup);
    expect(proved(connection)).toBe(false);
    await done;
    expect(proved(connection)).toBe(false);
  });

  test("it outlasts a peer's equal attach to another session and its detach, but not its move to this one", async () => {
    const { attached } = await rig();
    const { connection } = await attached(A);
    await (await attached(B)).connection.dispose();
    const peer = await attached(C);
    expect([proved(connection), proved(peer.connection)]).toEqual([true, true]);
    await peer.connection.reattach(A);
    expect([proved(connection), proved(peer.connection)]).toEqual([false, true]);
  });

  test("it ends when a peer on the same session is disposed", async () => {
    const { attached } = await rig();
    const [peer, { connection }] = [await attached(), await attached()];
    const disposal = peer.connection.dispose();
    expect(proved(connection)).toBe(false);
    await disposal;
  });

  test("it ends if a peer's equal request gets a larger echo", async () => {
    const setup = await rig();
    const stop = omitFromEcho(setup);
    const { connection } = await setup.attached(A);
    stop();
    await setup.attached(B);
    expect(connection.supportsNegotiatedCapability("slim_attach")).toBe(false);
  });

  test("ends if a peer's equal request gets a smaller echo", async () => {
    const setup = await rig();
    const { connection } = await setup.attached(A);
    omitFromEcho(setup);
    await setup.attached(B);
    expect(proved(connection)).toBe(false);
  });

  test.each([true, false])("is not made while a peer's attach may undo it (the peer is first: %s)", async (isFirst) => {
    const { daemon, watch } = await rig();
    const [ours, peer] = [watch().connection, watch().connection];
    const gates = Promise.all([daemon.hold("attach"), daemon.hold("attach")]);
    const attaches = (isFirst ? [peer, ours] : [ours, peer]).map((connection) => connection.attach());
    const held = await gates;
    held[Number(isFirst)]?.release();
    await attaches[Number(isFirst)];
    expect(proved(ours)).toBe(false);
    held[Number(!isFirst)]?.release();
    await Promise.all(attaches);
    expect(proved(ours)).toBe(false);
  });
});

describe("rule 7: without it nothing correlated is sent or shown", () => {
  test.each<[string, (connection: DaemonAgentConnection, setup: Rig) => unknown]>([
    ["before an attach", () => {}],
    ["during an attach", (connection, { pending }) => pending(connection)],
    ["after a peer's attach", (connection, { attached }) => connection.attach().then(() => attached())],
    [
      "during a replacement",
      (connection, { deliver }) => connection.attach().then(() => deliver(replacedFrame(A, "second"))),
    ],
    ["after dispose", (connection) => connection.attach().then(() => connection.dispose())],
  ])("correlated methods refuse %s", async (_name, arrange) => {
    const setup = await rig();
    const { connection } = setup.watch();
    await arrange(connection, setup);
    const before = setup.daemon.commands.length;
    const calls = [
      connection.submitCorrelatedPrompt(CANARY, { correlationId }),
      connection.cancelPromptLifecycle(correlationId),
      connection.getPromptLifecycles(),
      connection.call({ type: "get_prompt_lifecycles", activeSessionId: A, sessionId: setup.a.sessionId }),
    ];
    expect(await Promise.all(calls.map(codeOf))).toEqual(Array(4).fill("capability_not_proved"));
    await setup.settle();
    expect(setup.daemon.commands.slice(before)).toMatchObject([{ command: { type: "get_state" } }]);
  });

  test("the proof of one session admits no correlated command for another", async () => {
    const { attached, b } = await rig();
    const { connection } = await attached();
    const command = { type: "get_prompt_lifecycles", activeSessionId: B, sessionId: b.sessionId } as const;
    expect(await codeOf(connection.call(command))).toBe("capability_not_proved");
  });

  test.each([true, false])("snapshots and resyncs have lifecycles only with the proof (%s)", async (echoes) => {
    const setup = await rig();
    if (!echoes) omitFromEcho(setup);
    const { connection, events } = await setup.attached();
    const shapes = [await connection.getInitialSnapshot()];
    const [begin, end] = replacementStream(A, setup.a.sessionId);
    const snapshot = { ...begin.snapshot, messages: [], promptLifecycles: { records: [], expired: [] } };
    await setup.deliver(
      { type: "session_resynced", activeSessionId: A, snapshot },
      { ...begin, snapshot, purpose: "resync" },
      end,
    );
    shapes.push(...events.flatMap((event) => (event.type === "session_resynced" ? [event.snapshot] : [])));
    await setup.deliver(eventFrame(A, "outdates"));
    shapes.push(await connection.getInitialSnapshot());
    expect(shapes.map((shape) => shape.promptLifecycles !== undefined)).toEqual(Array(4).fill(echoes));
  });

  test("a kept snapshot loses its lifecycles with the proof", async () => {
    const { attached } = await rig();
    const { connection } = await attached();
    await attached();
    expect(await connection.getInitialSnapshot()).not.toHaveProperty("promptLifecycles");
  });

  test("a resync loses its lifecycles if a listener ends the proof just before it", async () => {
    const { client, attached, pending, deliver, a } = await rig();
    const { connection, events } = await attached();
    a.emitLifecycle(correlationId, "owned");
    connection.subscribe(() => client.request({ type: "attach", activeSessionId: B }));
    await deliver(...(await pending(connection)).frames);
    expect(events).toMatchObject([{ type: "prompt_lifecycle" }, { type: "session_resynced" }]);
    expect(events[1]).not.toHaveProperty("snapshot.promptLifecycles");
  });

  test("an attachment that never had it hears no correlated frame", async () => {
    const { attached, deliver } = await rig({ capabilities: ["attach_snapshot"] });
    const { labels } = await attached();
    await deliver(
      lifecycleFrame(1),
      eventFrame(A, "named", { promptCorrelationId: correlationId }),
      eventFrame(A, "plain"),
    );
    expect(labels()).toEqual(["plain"]);
  });

  test("leaves the session's events flowing when it ends, but nothing correlated in them", async () => {
    const { attached, a, settle } = await rig();
    const { events } = await attached();
    await attached();
    a.emitLifecycle(correlationId, "owned");
    a.emit({ type: "plain", promptCorrelationId: correlationId }, correlationId);
    await settle();
    expect(events).toMatchObject([{ event: { type: "plain" } }]);
    expect(JSON.stringify(events)).not.toContain(correlationId);
  });

  test("the log's events wait for the next attach when it ends", async () => {
    const { attached, a, settle } = await rig();
    const { connection, labels } = await attached(A, { acpUpdates: true });
    await attached(B);
    a.emit({ type: "waits" });
    await settle();
    expect(labels()).toEqual([]);
    await connection.attach();
    await settle();
    expect(labels()).toEqual(["waits"]);
  });
});
