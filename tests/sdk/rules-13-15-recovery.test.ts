import { connect, DaemonClientError } from "@holdfast/agent-connection";
import { ACP_UPDATES, CORRELATED_PROMPT_LIFECYCLE as CORRELATED } from "@holdfast/protocol";
import { describe, expect, onTestFinished, test, vi } from "vitest";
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
  type Rig,
  replacedFrame,
  rig,
} from "./rig.js";

describe("rule 13: close is final", () => {
  test("close is final and notifies once, also when the socket is already gone", async () => {
    const { daemon, client } = await rig();
    const codes: string[] = [];
    client.onClose(({ code }) => codes.push(code));
    daemon.dropConnections();
    await new Promise((resolve) => client.onClose(resolve));
    client.close();
    client.close();
    expect(codes).toEqual(["connection_lost", "client_closed"]);
    expect(client.isClosed).toBe(true);
    expect(await codeOf(client.connect())).toBe("client_closed");
  });

  test("it notifies once with an open socket, and fails what is unanswered or comes later", async () => {
    const { client, watch } = await rig();
    const codes: string[] = [];
    client.onClose(({ code }) => codes.push(code) && client.close());
    const unanswered = client.request({ type: "list" });
    client.close();
    const calls = [unanswered, client.request({ type: "list" }), client.waitForHello(), watch().connection.attach()];
    expect(await Promise.all(calls.map(codeOf))).toEqual(Array(4).fill("client_closed"));
    expect(codes).toEqual(["client_closed"]);
  });

  test("each live connection emits one fixed closed, whatever it was doing", async () => {
    const { client, attached, watch, pending, deliver } = await rig();
    const [idle, replacing, disposed, closed] = [await attached(B), await attached(A), watch(), watch(C)];
    await disposed.connection.dispose();
    await deliver(replacedFrame(A, "second"), closedFrame(C));
    const [fresh, attaching] = [watch(), watch(C)];
    const { outcome } = await pending(attaching.connection);
    client.close();
    client.close();
    const { code, message } = new DaemonClientError("client_closed");
    for (const { events } of [idle, replacing, fresh, attaching])
      expect(events).toEqual([{ type: "closed", code, error: message }]);
    expect([await outcome, disposed.labels(), closed.labels()]).toEqual([code, [], ["closed:session_closed"]]);
  });
});

describe("rule 14: close ends a recovery", () => {
  test.each([undefined, "update"] as const)("close ends a recovery (%s) whose callback still runs", async (reason) => {
    const { daemon, client, attached } = await rig();
    const recovery = gatedRecovery();
    const { connection, labels } = await attached(A, recovery);
    daemon.dropConnections(reason);
    await recovery.entered;
    const waiting = codeOf(connection.prompt(CANARY));
    client.close();
    expect(await waiting).toBe("client_closed");
    recovery.open();
    await new Promise(setImmediate);
    expect(labels()).toEqual(["reconnecting", "closed:client_closed"]);
    expect(client.transportGeneration).toBe(1);
  });

  /** Each resolves when the recovery has come to that wait. */
  const waits: Record<string, (setup: Rig, heard: (label: string) => Promise<void>) => Promise<unknown>> = {
    "its first turn": (_, heard) => heard("reconnecting"),
    "the hello": async ({ client }, heard) => {
      await heard("reconnecting");
      client.pauseReading();
      await vi.waitUntil(() => client.isConnected, { timeout: 60_000, interval: 1 });
      expect(client.hello).toBeUndefined();
    },
    "the attach's answer": ({ daemon }) => daemon.hold("attach"),
    "the pause before a retry": async ({ daemon, settle }) => {
      // On a slow machine the pause may be over first, so every try fails.
      daemon.intercept("attach", (received) => received.fail(CANARY));
      (await daemon.hold("attach")).fail(CANARY);
      await settle();
    },
    "the snapshot's end": async ({ daemon, deliver }) => deliver(...(await daemon.hold("attach")).run().slice(0, -1)),
  };

  describe.each([undefined, "update"] as const)("after a loss with the reason %s", (reason) => {
    const ownWaits: typeof waits = reason ? { "the list of sessions": ({ daemon }) => daemon.hold("list") } : {};

    test.each(Object.entries({ ...waits, ...ownWaits }))(
      "it wakes from %s, and nothing follows",
      async (_name, reach) => {
        const setup = await rig();
        const callback = vi.fn();
        const { connection, labels, heard } = await setup.attached(A, { recoverDaemon: callback });
        const reached = reach(setup, heard);
        setup.daemon.dropConnections(reason);
        await reached;
        const waiting = codeOf(connection.waitForIdle());
        const before = [callback.mock.calls.length, setup.client.transportGeneration];
        setup.client.close();
        expect(labels()).toEqual(["reconnecting", "closed:client_closed"]);
        expect(await waiting).toBe("client_closed");
        await new Promise(setImmediate);
        expect([callback.mock.calls.length, setup.client.transportGeneration]).toEqual(before);
        expect(labels()).toHaveLength(2);
      },
    );

    test.each([
      ["connection_status", ["reconnecting", "closed:client_closed"], 0],
      ["session_resynced", ["reconnecting", "session_resynced", "closed:client_closed"], 1],
    ])("a listener that closes on %s hears no connected", async (type, expected, calls) => {
      const { daemon, client, attached } = await rig();
      const callback = vi.fn();
      const { connection, labels, heard } = await attached(A, { recoverDaemon: callback });
      connection.subscribe((event) => event.type === type && client.close());
      daemon.dropConnections(reason);
      await heard("closed:client_closed");
      await new Promise(setImmediate);
      expect([labels(), callback.mock.calls.length]).toEqual([expected, calls]);
    });
  });

  test("a callback that returns after dispose opens no socket", async () => {
    const { daemon, client, attached } = await rig();
    const recovery = gatedRecovery();
    const { connection } = await attached(A, recovery);
    daemon.dropConnections();
    await recovery.entered;
    await connection.dispose();
    recovery.open();
    await new Promise(setImmediate);
    expect(client.transportGeneration).toBe(1);
  });
});

describe("rule 15: a recovery proves anew, and leaves no gap", () => {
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

  test("correlated prompts are resent only once the proof is made anew", async () => {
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

  test("correlated prompts are not resent to a daemon that no longer proves them", async () => {
    const { submit, sent } = await submitAcrossLoss(omitFromEcho);
    expect(await failure(submit)).toMatchObject({ code: "capability_not_proved", mayHaveBeenDelivered: true });
    expect(sent("submit_correlated_prompt")).toHaveLength(1);
  });

  test("correlated prompts never reach a replacement that came while the connection was away", async () => {
    const { submit, a, labels } = await submitAcrossLoss((setup) => setup.a.replace("second"));
    expect(await codeOf(submit)).toBe("session_replaced");
    expect(a.prompts).toEqual([]);
    expect(labels()).toEqual(["reconnecting", "session_replaced", "connected"]);
  });

  test("new correlated calls are refused meanwhile, and other commands wait", async () => {
    const { daemon, attached, sent } = await rig();
    const recovery = gatedRecovery();
    const { connection } = await attached(A, recovery);
    daemon.dropConnections();
    await recovery.entered;
    const waiting = connection.waitForIdle();
    expect(await codeOf(connection.getPromptLifecycles())).toBe("capability_not_proved");
    recovery.open();
    await waiting;
    expect([sent("get_prompt_lifecycles").length, sent("wait_for_idle").length]).toEqual([0, 1]);
  });

  test("the log goes on through a recovery and a replacement with no gap or repeat", async () => {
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
  ])("the log resumes from the cursor %i, or says that it cannot", async (sequence, expected) => {
    const { attached, a, settle } = await rig();
    a.emit({ type: "one" });
    a.emit({ type: "two" });
    const { labels } = await attached(A, { acpUpdates: true, resumeCursor: { ...a.cursor, sequence } });
    await settle();
    expect(labels()).toEqual(expected);
  });

  test("the log leaves out the updates of a batch that were already heard", async () => {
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

  test.each([undefined, "update"] as const)("for await goes on with no gap or repeat (%s)", async (reason) => {
    const { daemon, a } = await rig();
    const client = await connect({ socketPath: daemon.socketPath, env: {} });
    onTestFinished(() => client.dispose());
    const session = await client.attach(A, { require: [CORRELATED, ACP_UPDATES] });
    const say = (text: string) => {
      const updates = [{ sessionUpdate: "agent_message_chunk", content: { type: "text", text } }];
      a.emit({ type: "acp_updates", updates }, correlationId);
    };
    const gate = daemon.hold("submit_correlated_prompt");
    const turn = session.prompt(CANARY, { id: correlationId });
    (await gate).respond({ lifecycle: lifecycleFrame(1).lifecycle, duplicate: false, cursor: a.cursor });
    say("1");
    // This daemon replays from the log's start, so it repeats what was already heard.
    daemon.intercept("attach", (received) => {
      received.command.resumeCursor.sequence = 0;
      received.release();
    });

    const texts: string[] = [];
    for await (const update of turn) {
      texts.push(update.sessionUpdate === "agent_message_chunk" ? update.content.text : "");
      if (texts.length === 1 || texts.length === 3) {
        daemon.dropConnections(reason);
        say(`${texts.length + 1}`);
        say(`${texts.length + 2}`);
      } else if (texts.length === 5) {
        a.emit({ type: "turn_ended", outcome: { status: "completed", stopReason: "end_turn" } }, correlationId);
      }
    }
    expect(texts).toEqual(["1", "2", "3", "4", "5"]);
    expect(await turn.result).toMatchObject({ stopReason: "end_turn" });
  });
});
