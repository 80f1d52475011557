import {
  type DaemonAgentConnection,
  DaemonClient,
  DaemonInboundFrameTooLargeError,
  PRIME_AGENT_SDK_FEATURES,
} from "@holdfast/agent-connection";
import { ACP_UPDATES, CORRELATED_PROMPT_LIFECYCLE as CORRELATED } from "@holdfast/protocol";
import { describe, expect, test } from "vitest";
import {
  A,
  B,
  CANARY,
  codeOf,
  eventFrame,
  failure,
  gatedRecovery,
  replacedFrame,
  replacementStream,
  rig,
} from "./rig.js";

type Rig = Awaited<ReturnType<typeof rig>>;

const proved = (connection: DaemonAgentConnection) => connection.supportsNegotiatedCapability(CORRELATED);
const correlationId = `${CANARY}-prompt`;

function lifecycleFrame(revision: number) {
  const lifecycle = { correlationId, phase: "owned", kind: "model_prompt", revision, deliveryCrossed: false };
  return { type: "prompt_lifecycle", activeSessionId: A, lifecycle };
}

function omitFromEcho({ daemon }: Rig) {
  daemon.intercept("attach", (received) => {
    const frames = received.run();
    const client = frames[0]?.data.client;
    client.capabilities = client.capabilities.filter((name: string) => name !== CORRELATED);
    received.send(...frames);
  });
}

test("the registry is frozen, and begins with its two tokens", () => {
  expect(Object.isFrozen(PRIME_AGENT_SDK_FEATURES)).toBe(true);
  expect(PRIME_AGENT_SDK_FEATURES.slice(0, 2)).toEqual([
    "bounded_daemon_ingress_v1",
    "negotiated_daemon_session_capabilities_v1",
  ]);
});

describe("the proof", () => {
  test("is not the offer, and commits only at the snapshot's end", async () => {
    const { daemon, watch, settle } = await rig();
    const { connection } = watch();
    expect(connection.supportsCorrelatedPromptLifecycle()).toBe(true);
    const gate = daemon.hold("attach");
    const attach = connection.attach();
    const held = await gate;
    for (const frame of held.run()) {
      expect(proved(connection)).toBe(false);
      held.send(frame);
      await settle();
    }
    await attach;
    expect(proved(connection)).toBe(true);
    expect(connection.supportsNegotiatedCapability(ACP_UPDATES)).toBe(false);
  });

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

  test("is never made from a malformed offer", async () => {
    const { watch } = await rig({ hello: { serverCapabilities: [CORRELATED, CORRELATED] } });
    expect(await codeOf(watch().connection.attach())).toBe("invalid_capabilities");
  });

  test.each<[string, (connection: DaemonAgentConnection, setup: Rig) => unknown]>([
    ["attach", (connection) => connection.attach()],
    ["reattach", (connection) => connection.reattach(B)],
    ["dispose", (connection) => connection.dispose()],
    ["close", (_, { client }) => client.close()],
    ["a reset", (_, { client }) => client.resetTransportForReconnect()],
    ["a peer's attach to the session", (_, { attached }) => attached(A)],
    ["a peer's attach with other capabilities", (_, { attached }) => attached(B, { supportsExtensionUi: false })],
    ["a raw detach", (_, { client }) => client.request({ type: "detach", activeSessionId: A })],
    ["a raw detach of all", (_, { client }) => client.request({ type: "detach" })],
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

  test("stays false after a refused reattach, until a new attach", async () => {
    const { attached } = await rig();
    const { connection } = await attached();
    await failure(connection.reattach(CANARY));
    expect(proved(connection)).toBe(false);
    await connection.attach();
    expect(proved(connection)).toBe(true);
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

  test("ends if a peer's equal request gets a smaller echo", async () => {
    const setup = await rig();
    const { connection } = await setup.attached(A);
    omitFromEcho(setup);
    await setup.attached(B);
    expect(proved(connection)).toBe(false);
  });
});

describe("frames before the proof", () => {
  async function attachBehind(count: number, echoes: boolean) {
    const { daemon, watch } = await rig();
    const view = watch();
    const gate = daemon.hold("attach");
    const attach = view.connection.attach();
    const held = await gate;
    const frames = held.run();
    if (!echoes) Object.assign(frames[0]?.data.client, { capabilities: [] });
    held.send(...Array.from({ length: count }, (_, index) => lifecycleFrame(index + 1)), ...frames);
    return { ...view, attach };
  }

  test("are released in order when it commits", async () => {
    const { attach, events } = await attachBehind(128, true);
    await attach;
    expect(events).toMatchObject(Array.from({ length: 128 }, (_, index) => ({ lifecycle: { revision: index + 1 } })));
  });

  test("are dropped if it does not", async () => {
    const { attach, events } = await attachBehind(2, false);
    await attach;
    expect(events).toEqual([]);
  });

  test("end the connection for good if they overflow", async () => {
    const { attach, labels, connection } = await attachBehind(129, true);
    expect(await codeOf(attach)).toBe("held_frames_overflow");
    expect(await codeOf(connection.attach())).toBe("held_frames_overflow");
    expect(labels()).toEqual(["closed:held_frames_overflow"]);
  });
});

describe("a replacement", () => {
  test.each([true, false])("restores the proof on the same attachment (inline: %s)", async (inline) => {
    const { attached, a } = await rig();
    const { connection, heard } = await attached();
    a.replace("second", { inline });
    await heard("session_replaced");
    expect(proved(connection)).toBe(true);
    expect((await connection.getInitialSnapshot()).promptLifecycles).toEqual({ records: [], expired: [] });
  });

  async function waitingForLifecycles() {
    const setup = await rig();
    const view = await setup.attached();
    const gate = setup.daemon.hold("get_prompt_lifecycles");
    setup.a.replace("second", { inline: true });
    return { ...setup, ...view, query: await gate };
  }

  test("whose query returns after a reattach is discarded whole", async () => {
    const { connection, query, settle, events, b } = await waitingForLifecycles();
    await connection.reattach(B);
    query.respond({ records: [], expired: [] });
    await settle();
    expect([connection.activeSessionId, connection.sessionId, proved(connection)]).toEqual([B, b.sessionId, true]);
    expect(events).toHaveLength(1);
  });

  test("commits without lifecycles if a peer changed the socket's capabilities meanwhile", async () => {
    const { connection, query, attached, heard } = await waitingForLifecycles();
    await attached(B, { supportsExtensionUi: false });
    query.release();
    await heard("session_replaced");
    expect([connection.sessionId, proved(connection)]).toEqual(["second", false]);
    expect(await connection.getInitialSnapshot()).not.toHaveProperty("promptLifecycles");
  });

  test("commits without the proof if its query fails", async () => {
    const { connection, query, heard } = await waitingForLifecycles();
    query.fail(CANARY);
    await heard("session_replaced");
    expect(proved(connection)).toBe(false);
  });

  test("keeps its fence through a peer's attach", async () => {
    const { daemon, attached, settle } = await rig();
    const { labels } = await attached();
    daemon.send(replacedFrame(A, "second"), eventFrame(A, "held"));
    await settle();
    await attached(A);
    expect(labels()).toEqual([]);
    daemon.send(...replacementStream(A, "second"));
    await settle();
    expect(labels()).toEqual(["session_replaced", "held"]);
  });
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

  async function submitAcrossLoss(meanwhile: (setup: Rig) => void) {
    const setup = await rig();
    const recovery = gatedRecovery();
    const view = await setup.attached(A, recovery);
    const gate = setup.daemon.hold("submit_correlated_prompt");
    const submit = view.connection.submitCorrelatedPrompt(CANARY, { correlationId });
    await gate;
    setup.daemon.dropConnections();
    await recovery.entered;
    meanwhile(setup);
    recovery.open();
    return { ...setup, ...view, submit };
  }

  test("are resent only once the proof is made anew", async () => {
    let gate!: ReturnType<Rig["daemon"]["hold"]>;
    const { submit, sent, settle } = await submitAcrossLoss(({ daemon }) => {
      gate = daemon.hold("attach");
    });
    const held = await gate;
    const frames = held.run();
    held.send(...frames.slice(0, -1));
    await settle();
    await settle();
    expect(sent("submit_correlated_prompt")).toHaveLength(1);
    held.send(...frames.slice(-1));
    await submit;
    const [first, second] = sent("submit_correlated_prompt");
    expect(second?.command).toEqual(first?.command);
  });

  test("are not resent to a daemon that no longer proves them", async () => {
    const { submit, sent } = await submitAcrossLoss(omitFromEcho);
    expect(await failure(submit)).toMatchObject({ code: "capability_not_proved", mayHaveBeenDelivered: true });
    expect(sent("submit_correlated_prompt")).toHaveLength(1);
  });

  test("never reach a replacement that came while the connection was away", async () => {
    const { submit, a, labels } = await submitAcrossLoss((setup) => setup.a.replace("second"));
    expect(await codeOf(submit)).toBe("session_replaced");
    expect(a.prompts).toEqual([]);
    expect(labels()).toEqual(["reconnecting", "session_replaced", "connected"]);
  });

  test("an owned session's cleanup can be asked after dispose", async () => {
    const { attached } = await rig();
    const { connection } = await attached(A, { ownedSession: true });
    expect(await connection.getOwnedSessionCleanup()).toEqual({ status: "active" });
    await connection.dispose();
    expect(await connection.getOwnedSessionCleanup()).toEqual({ status: "settled" });
  });
});

describe("the log", () => {
  test("goes on through a recovery and a replacement with no gap or repeat", async () => {
    const { daemon, attached, a } = await rig();
    const { labels, heard } = await attached(A, { acpUpdates: true, recoverDaemon() {} });
    a.emit({ type: "one" });
    daemon.dropConnections();
    for (let count = 0; count < 500; count++) a.emit({ type: "missed" });
    await heard("connected");
    a.replace("second");
    a.emit({ type: "last" });
    await heard("last");
    expect(labels()).toEqual([
      "one",
      "reconnecting",
      "connected",
      ...Array(500).fill("missed"),
      "session_replaced",
      "last",
    ]);
  });

  test.each([
    [1, ["two"]],
    [9, ["session_resynced"]],
  ])("resumes from the cursor %i, or says that it cannot", async (sequence, expected) => {
    const { attached, a, settle } = await rig();
    a.emit({ type: "one" });
    a.emit({ type: "two" });
    const { labels } = await attached(A, { acpUpdates: true, resumeCursor: { ...a.cursor, sequence } });
    await settle();
    expect(labels()).toEqual(expected);
  });

  test("leaves out the updates of a batch that were already heard", async () => {
    const { daemon, attached, a, settle } = await rig();
    const { events } = await attached(A, { acpUpdates: true });
    const batch = (...updates: number[]) => ({
      ...eventFrame(A, "acp_updates", { updates }),
      meta: { cursor: { ...a.cursor, sequence: updates.at(-1) } },
    });
    daemon.send(batch(1, 2), batch(1, 2), batch(2, 3, 4));
    await settle();
    expect(events).toMatchObject([{ event: { updates: [1, 2] } }, { event: { updates: [3, 4] } }]);
  });
});

describe("bounded ingress", () => {
  test.each(["", "\n"])(
    "refuses a frame one byte past the limit (ending: %j), and does not recover",
    async (ending) => {
      const { daemon, attached, settle, client } = await rig({}, { maxInboundFrameBytes: 4096 });
      const { heard, labels } = await attached(A, { recoverDaemon() {} });
      daemon.sendBytes(`${JSON.stringify(eventFrame(A, "fits")).padEnd(4096)}\n`);
      await settle();
      daemon.intercept("list", () => daemon.sendBytes(CANARY.padEnd(4097) + ending));
      expect(await failure(client.request({ type: "list" }))).toBeInstanceOf(DaemonInboundFrameTooLargeError);
      await heard("closed:daemon_inbound_frame_too_large");
      expect(labels()).toHaveLength(2);
      expect(client.isConnected).toBe(false);
    },
  );

  test.each([0, -1, 1.5, Number.NaN, Number.POSITIVE_INFINITY])("refuses the limit %d", (maxInboundFrameBytes) => {
    expect(() => new DaemonClient("unused", { maxInboundFrameBytes })).toThrow(/maxInboundFrameBytes/);
  });
});
