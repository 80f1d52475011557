// What an attach does beside the proof: what it tells, what it falls back on, and what it leaves attached.

import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  A,
  attributedFrame,
  B,
  C,
  CANARY,
  closedFrame,
  codeOf,
  detachedFrame,
  eventFrame,
  failedFrame,
  lifecycleFrame,
  outcomeOf,
  proved,
  questionFrame,
  type Rig,
  refusalOf,
  replacedFrame,
  resyncedFrame,
  resyncStream,
  rig,
} from "./rig.js";

const [plain, after] = [eventFrame(A, "plain"), eventFrame(A, "after")];
const gaps = (route: string) => [
  detachedFrame(route),
  replacedFrame(route, "second"),
  resyncedFrame(route, "same"),
  resyncStream(route, "same")[0],
];

describe("a refused attach falls back on the former attachment only if that missed nothing", () => {
  async function labelsAround(target: string | undefined, during: object[]) {
    const { attached, pending, deliver } = await rig();
    const { connection, labels } = await attached();
    const { frames } = await pending(connection, target);
    await deliver(...during, refusalOf(frames), after);
    expect(proved(connection)).toBe(false);
    return labels();
  }

  describe.each([undefined, B])("with the target %s", (target) => {
    const [begin, end] = resyncStream(A, "same");
    test.each([
      ["events and questions", [plain, questionFrame(A)], ["plain", "extension_ui_request", "after"]],
      ["a lifecycle", [lifecycleFrame(1), plain], ["plain", "after"]],
      [
        "frames that are no gap",
        [
          { ...begin, purpose: "attach" },
          { ...end, purpose: "resync" },
          { type: "newer", activeSessionId: A },
        ],
        ["after"],
      ],
      ["another session's gaps", [...gaps(C), closedFrame(C)], ["after"]],
      ["the session's close", [closedFrame(A), detachedFrame(A), plain], ["closed:session_closed"]],
    ])("after %s", async (_name, during, expected) => {
      expect(await labelsAround(target, during)).toEqual(expected);
    });

    test.each(gaps(A))("not after $type", async (gap) => {
      expect(await labelsAround(target, [gap, plain])).toEqual([]);
    });
  });

  test.each([
    ["the target's gaps and events", B, [...gaps(B), eventFrame(B, "of_b"), closedFrame(B)], ["after"]],
    ["a correlated event that is dropped", undefined, [attributedFrame("dropped")], []],
    ["events that did not fit the fence", undefined, [lifecycleFrame(1), ...Array(128).fill(plain)], []],
  ])("after %s", async (_name, target, during, expected) => {
    expect(await labelsAround(target, during)).toEqual(expected);
  });

  test.each([
    [undefined, [], ["after"]],
    [undefined, [lifecycleFrame(1), plain], []],
    [B, [eventFrame(B, "of_b")], ["after"]],
  ])("through an older attach to %s that held %j", async (target, held, expected) => {
    const { attached, pending, deliver } = await rig();
    const { connection, labels } = await attached();
    await pending(connection, target);
    await deliver(...held);
    await deliver(refusalOf((await pending(connection)).frames), after);
    expect(labels()).toEqual(expected);
  });

  test.each([
    [undefined, [], ["after"]],
    [B, [], []],
    [B, [closedFrame(A)], ["closed:session_closed"]],
  ])("when the snapshot of %s fails, after %j", async (target, during, expected) => {
    const { attached, pending, deliver } = await rig();
    const { connection, labels } = await attached();
    const [answer] = (await pending(connection, target)).frames;
    await deliver(...during, answer, failedFrame(target ?? A, answer.data.snapshotStream.id), after);
    expect(labels()).toEqual(expected);
  });

  test("not after an invalid answer to a reattach, as the daemon has left the session", async () => {
    const { attached, pending, deliver } = await rig();
    const { connection, labels } = await attached();
    const [answer] = (await pending(connection, B)).frames;
    await deliver({ ...answer, data: null }, after);
    expect(labels()).toEqual([]);
  });

  test("not if a listener began it while events were still owed", async () => {
    const { watch, pending, deliver, settle } = await rig();
    const { connection, labels } = watch();
    connection.subscribe(() => connection.reattach(CANARY));
    await deliver(attributedFrame("one"), attributedFrame("owed"), ...(await pending(connection)).frames);
    await settle();
    await deliver(after);
    expect(labels()).toEqual(["one"]);
  });
});

describe("what a commit tells", () => {
  test("the session's events go on before the answer, and wait for the snapshot after it", async () => {
    const { attached, pending, deliver } = await rig();
    const { connection, labels } = await attached();
    const [answer, ...stream] = (await pending(connection)).frames;
    await deliver(plain, detachedFrame(A), answer, after);
    expect(labels()).toEqual(["plain"]);
    await deliver(...stream);
    expect([labels(), proved(connection)]).toEqual([["plain", "after"], true]);
  });

  test("events after the answer are held although the former attachment could take them", async () => {
    const { attached, pending, deliver } = await rig();
    const { connection, labels } = await attached();
    const { outcome, frames } = await pending(connection);
    await deliver(frames[0], plain);
    expect(labels()).toEqual([]);
    await deliver(...Array(128).fill(plain));
    expect(await outcome).toBe("held_frames_overflow");
  });

  test("an event that the snapshot has is left out, and a question that it lacks is asked once", async () => {
    const { watch, pending, deliver, a } = await rig();
    const { connection, labels } = watch();
    a.emit({ type: "unheard" });
    a.emit({ type: "unheard" });
    const meta = { cursor: { ...a.cursor, sequence: 1 } };
    const question = { ...questionFrame(A), attribution: { scope: "session" }, meta };
    await deliver({ ...plain, meta }, question, ...(await pending(connection)).frames);
    expect([labels(), connection.cursor]).toEqual([["extension_ui_request"], a.cursor]);
  });

  test("a correlated event that the snapshot is past leaves the cursor at the snapshot", async () => {
    const { watch, pending, deliver, a } = await rig();
    const { connection, labels } = watch();
    a.emit({ type: "unheard" });
    const early = { ...attributedFrame("early"), meta: { cursor: a.cursor } };
    a.emit({ type: "unheard" });
    await deliver(early, ...(await pending(connection)).frames);
    expect([labels(), connection.cursor]).toEqual([["early"], a.cursor]);
  });

  test("a resync comes before the held questions and the events that follow its snapshot", async () => {
    const { attached, pending, deliver, a } = await rig();
    const { connection, labels } = await attached();
    await deliver(detachedFrame(A));
    a.emit({ type: "missed" });
    const question = { ...questionFrame(A), attribution: { scope: "session" }, meta: { cursor: a.cursor } };
    await deliver();
    const { frames } = await pending(connection);
    await deliver(question, attributedFrame("later"), ...frames);
    expect(labels()).toEqual(["session_resynced", "extension_ui_request", "later"]);
  });

  test("a snapshot without a cursor gives none", async () => {
    const { connection } = await (await rig({ capabilities: [] })).attached();
    expect(connection.cursor).toBeUndefined();
  });

  test("another session's early events follow its replacement, wherever the old one stood", async () => {
    const { daemon, attached, pending, deliver, a } = await rig();
    a.emit({ type: "unheard" });
    const { connection, labels } = await attached(A, { acpUpdates: true });
    const b = daemon.addSession(B);
    b.emit({ type: "unheard" });
    const { frames } = await pending(connection, B);
    await deliver({ ...attributedFrame("early", B), meta: { cursor: b.cursor } }, ...frames);
    expect([labels(), connection.cursor]).toEqual([["session_replaced", "early"], b.cursor]);
  });

  test("correlated frames that were not asked for overflow nothing", async () => {
    const { watch, pending, deliver } = await rig({ capabilities: ["attach_snapshot"] });
    const { connection, labels } = watch();
    const { outcome, frames } = await pending(connection);
    await deliver(...Array(129).fill(lifecycleFrame(1)), plain, ...frames);
    expect([await outcome, labels()]).toEqual(["resolved", ["plain"]]);
  });

  test("the replay takes the place of the log's events that came before the answer", async () => {
    const { attached, pending, deliver } = await rig();
    const { connection, labels } = await attached(A, { acpUpdates: true });
    const [answer, ...stream] = (await pending(connection)).frames;
    await deliver(attributedFrame("early"), answer, after, ...stream);
    expect(labels()).toEqual(["after"]);
  });

  test("a cursor is sent only for the same session's log, and counts only if the log is echoed", async () => {
    const { daemon, client, attached, pending, deliver, sent, b } = await rig();
    const { connection, labels } = await attached(A, { acpUpdates: true });
    const offer = daemon.capabilities;
    b.emit({ type: "unheard" });
    await connection.reattach(B);
    const { frames } = await pending(connection);
    frames[0].data.client.capabilities.pop();
    for (const { snapshot = {}, ...frame } of [frames[0].data, frames[1], frames[2]])
      for (const { lastEventCursor = {} } of [snapshot, frame]) lastEventCursor.sequence = 2;
    await deliver(...frames);
    await connection.attach();
    for (const capabilities of [["attach_snapshot"], offer]) {
      daemon.capabilities = capabilities;
      client.resetTransportForReconnect();
      await client.connect();
      await connection.attach();
    }
    const cursors = [...sent("reattach"), ...sent("attach")].map(({ command }) => command.resumeCursor?.sequence);
    expect(cursors).toEqual([undefined, undefined, 1, undefined, undefined, undefined]);
    expect(labels()).toEqual(["session_replaced", "session_resynced", "session_resynced"]);
  });

  test("a snapshot's time limit is for each of its frames", async () => {
    const { watch, pending, deliver } = await rig();
    const { outcome, frames } = await pending(watch(A, { snapshotTimeoutMs: 1000 }).connection);
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    for (const frame of frames) {
      await deliver(frame);
      vi.advanceTimersByTime(999);
    }
    expect(await outcome).toBe("resolved");
  });

  test("the answer's lifecycles stand in for a stream that has none", async () => {
    const { watch, pending, deliver } = await rig();
    const { connection } = watch();
    const { frames } = await pending(connection);
    delete frames[1].snapshot.promptLifecycles;
    await deliver(...frames);
    expect(await connection.getInitialSnapshot()).toHaveProperty("promptLifecycles");
  });

  test.each([
    [[resyncedFrame(A, "same")], 0, 1],
    [[resyncedFrame(A, "same")], 1, 2],
    [[replacedFrame(A, `conversation-of-${A}`)], 0, 1],
    [[{ type: "session_replaced", activeSessionId: A }], 0, 1],
  ])("%j after %i frames of the answer makes %i attaches", async (frames, count, attaches) => {
    const { watch, pending, deliver, sent } = await rig();
    const { outcome, frames: answer } = await pending(watch().connection);
    await deliver(...answer.toSpliced(count, 0, ...frames));
    expect([await outcome, sent("attach").length]).toEqual(["resolved", attaches]);
  });

  test("a resync before the answer does not hide a replacement before it", async () => {
    const { watch, pending, deliver, a } = await rig();
    const { connection } = watch();
    const { outcome, frames } = await pending(connection);
    a.replace("second");
    await deliver(resyncedFrame(A, "second"), ...frames);
    expect([await outcome, connection.sessionId]).toEqual(["resolved", "second"]);
  });

  test("a bare summary's messages are checked, and no snapshot frame stands in for them", async () => {
    const { daemon, attached, deliver } = await rig({ capabilities: [] });
    const { connection } = await attached(B);
    const gate = daemon.hold("get_messages");
    const outcome = outcomeOf(connection.reattach(A));
    const query = await gate;
    await deliver(failedFrame(A, "stale"));
    query.respond();
    expect(await outcome).toBe("invalid_snapshot");
  });

  test("a connection that closed and was attached again can close again, once", async () => {
    const { attached, deliver } = await rig();
    const { connection, labels } = await attached();
    await deliver(closedFrame(A), closedFrame(A));
    await connection.attach();
    await deliver(closedFrame(A, "shutdown"));
    expect(labels()).toEqual(["closed:session_closed", "closed:daemon_shutdown"]);
  });

  test("an overflow is told also after another close", async () => {
    const { attached, pending, deliver } = await rig();
    const { connection, labels } = await attached();
    await deliver(closedFrame(A));
    await pending(connection);
    await deliver(...Array(129).fill(lifecycleFrame(1)));
    expect(labels()).toEqual(["closed:session_closed", "closed:held_frames_overflow"]);
  });
});

type View = Rig & Awaited<ReturnType<Rig["attached"]>>;

test.each<[string, string[], (view: View) => unknown]>([
  ["two attaches", [A], async ({ connection, pending }) => pending(connection)],
  ["a reattach", [B], ({ connection }) => connection.reattach(B)],
  ["a reattach that is unanswered", [A, B], ({ connection, pending }) => pending(connection, B)],
  [
    "a reattach that is answered",
    [B],
    async ({ connection, pending, deliver }) => deliver((await pending(connection, B)).frames[0]),
  ],
  [
    "an attach that is answered",
    [A],
    async ({ connection, pending, deliver }) => deliver((await pending(connection)).frames[0]),
  ],
  [
    "a reattach that was superseded",
    [B, A],
    ({ connection, pending }) => pending(connection, B).then(() => connection.attach()),
  ],
  ["a peer's attach to this session", [A], ({ attached }) => attached(A)],
  [
    "a peer's attach to another session",
    [A, B],
    ({ connection, pending, attached }) => pending(connection, B).then(() => attached(C)),
  ],
  [
    "a peer's attach to the target",
    [A],
    ({ connection, pending, attached }) => pending(connection, B).then(() => attached(B)),
  ],
  [
    "a peer's attach to the target of a failure",
    [A],
    ({ connection, client }) =>
      codeOf(connection.reattach(CANARY)).then(() => client.request({ type: "attach", activeSessionId: CANARY })),
  ],
  ["the session's close", [], ({ deliver }) => deliver(closedFrame(A))],
  ["the session's detach", [], ({ deliver }) => deliver(detachedFrame(A))],
  [
    "a new transport",
    [],
    ({ client }) => {
      client.resetTransportForReconnect();
      return client.connect().then(() => client.waitForHello());
    },
  ],
])("after %s and dispose, it has detached %j", async (_name, routes, act) => {
  const setup = await rig();
  const view = await setup.attached();
  await act({ ...setup, ...view });
  await view.connection.dispose();
  expect(setup.sent("detach").map(({ command }) => command.activeSessionId)).toEqual(routes);
});
