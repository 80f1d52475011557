import type { DaemonAgentConnectionOptions } from "@holdfast/agent-connection";
import { describe, expect, test } from "vitest";
import {
  A,
  B,
  C,
  CANARY,
  closedFrame,
  eventFrame,
  failedFrame,
  failure,
  lifecycleFrame,
  proved,
  replacedFrame,
  replacementStream,
  rig,
} from "./rig.js";

describe("rule 10: a replacement's old handler writes nothing", () => {
  async function waitingForLifecycles() {
    const setup = await rig();
    const view = await setup.attached();
    const gate = setup.daemon.hold("get_prompt_lifecycles");
    setup.a.replace("second", { inline: true });
    return { ...setup, ...view, query: await gate };
  }

  test.each(["returns", "fails"])(
    "a query that %s after a reattach is discarded with all that waited on it",
    async (end) => {
      const { connection, query, deliver, settle, labels, b, sent } = await waitingForLifecycles();
      await deliver(eventFrame(A, "held"));
      await connection.reattach(B);
      end === "returns" ? query.respond({ records: [], expired: [] }) : query.fail(CANARY);
      await settle();
      expect([connection.activeSessionId, connection.sessionId, proved(connection)]).toEqual([B, b.sessionId, true]);
      expect((await connection.getInitialSnapshot()).state.sessionId).toBe(b.sessionId);
      expect([labels(), sent("attach").length]).toEqual([["session_replaced"], 1]);
    },
  );

  test("a query that returns while the reattach is pending is not taken for its answer", async () => {
    const { connection, query, pending, deliver, labels } = await waitingForLifecycles();
    const { outcome, frames } = await pending(connection, B);
    query.respond({ records: [], expired: [] });
    await deliver(...frames);
    expect([await outcome, labels()]).toEqual(["resolved", ["session_replaced"]]);
  });

  test("left alone, it commits with the query's lifecycles, and then lets events go on", async () => {
    const { connection, query, deliver, settle, labels } = await waitingForLifecycles();
    await deliver(lifecycleFrame(2));
    expect([labels(), proved(connection)]).toEqual([[], false]);
    const lifecycles = { records: [lifecycleFrame(1).lifecycle], expired: [] };
    const snapshot = new Promise((resolve) =>
      connection.subscribe(({ type }) => type === "session_replaced" && resolve(connection.getInitialSnapshot())),
    );
    query.respond(lifecycles);
    await settle();
    expect(await snapshot).toMatchObject({ promptLifecycles: lifecycles });
    expect([labels(), proved(connection)]).toEqual([["session_replaced", "prompt_lifecycle"], true]);
  });

  test("it commits without lifecycles if a peer changed the socket's capabilities meanwhile", async () => {
    const { connection, query, attached, heard } = await waitingForLifecycles();
    await attached(B, { supportsExtensionUi: false });
    query.release();
    await heard("session_replaced");
    expect([connection.sessionId, proved(connection)]).toEqual(["second", false]);
    expect(await connection.getInitialSnapshot()).not.toHaveProperty("promptLifecycles");
  });
});

/** A is being replaced, and a frame waits behind its snapshot. */
async function halfReplaced(hasBegun: boolean, options?: DaemonAgentConnectionOptions) {
  const setup = await rig();
  const view = await setup.attached(A, options);
  const [begin, end] = replacementStream(A, "second");
  await setup.deliver(replacedFrame(A, "second"), eventFrame(A, "held"), ...(hasBegun ? [begin] : []));
  return { ...setup, ...view, begin, end };
}

describe.each([false, true])(
  "rule 11: a replacement's fence is retired at once (its snapshot has begun: %s)",
  (hasBegun) => {
    test("by a reattach: B's events flow, and B's close ends B's proof", async () => {
      const { connection, labels, deliver, settle, b, end } = await halfReplaced(hasBegun);
      await connection.reattach(B);
      b.emit({ type: "of_b" });
      await deliver(end, closedFrame(A));
      expect([labels(), proved(connection)]).toEqual([["session_replaced", "of_b"], true]);
      b.close();
      await settle();
      expect([labels().slice(2), proved(connection)]).toEqual([["closed:session_closed"], false]);
    });

    test.each<[string, string[], (setup: Awaited<ReturnType<typeof halfReplaced>>) => unknown]>([
      ["a reattach that is refused", [], ({ connection }) => failure(connection.reattach(CANARY))],
      ["disposal", [], ({ connection }) => connection.dispose()],
      ["the session's close", ["closed:session_closed"], ({ deliver }) => deliver(closedFrame(A))],
    ])("by %s, with its frames and its assembly", async (_name, expected, retire) => {
      const setup = await halfReplaced(hasBegun);
      await retire(setup);
      await setup.deliver(setup.end);
      expect([setup.labels(), proved(setup.connection)]).toEqual([expected, false]);
    });

    test("by the transport's loss, with its frames and its assembly", async () => {
      const { daemon, connection, labels, heard, deliver, end, a } = await halfReplaced(hasBegun, {
        recoverDaemon() {},
      });
      daemon.dropConnections();
      await heard("connected");
      await deliver(end, eventFrame(A, "live"));
      expect(labels()).toEqual(["reconnecting", "session_resynced", "connected", "live"]);
      expect([connection.sessionId, proved(connection)]).toEqual([a.sessionId, true]);
    });

    test("by a newer replacement", async () => {
      const { labels, deliver, begin, end, connection } = await halfReplaced(hasBegun);
      await deliver(replacedFrame(A, "third"), begin, end, ...replacementStream(A, "third"));
      expect([labels(), connection.sessionId]).toEqual([["session_replaced"], "third"]);
    });
  },
);

describe("rule 11: otherwise a replacement's fence stands until its commit", () => {
  test("it is not retired by a peer's attach, nor by that attach's snapshot or its failure", async () => {
    const { attached, deliver, settle, sent } = await rig();
    const { labels } = await attached();
    await deliver(replacedFrame(A, "second"), eventFrame(A, "held"));
    await attached(A);
    await deliver(failedFrame(A, "of-a-peer", "attach"));
    await settle();
    expect([labels(), sent("attach").length]).toEqual([[], 2]);
    await deliver(...replacementStream(A, "second"));
    expect(labels()).toEqual(["session_replaced", "held"]);
  });

  test("a replacement is told once, before the events that waited behind it", async () => {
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

  test("a replacement whose snapshot fails is repaired by a new attach", async () => {
    const { daemon, attached } = await rig();
    const { connection, heard } = await attached();
    daemon.addSession(A, { sessionId: "second" });
    daemon.send(replacedFrame(A, "second"), { type: "session_snapshot_failed", activeSessionId: A, snapshotId: "s" });
    await heard("session_replaced");
    expect(connection.sessionId).toBe("second");
  });
});

describe("rule 12: late snapshot frames harm nothing", () => {
  test.each([0, 1, 3])("A's are ignored after %i frames of B's answer, and cause no attach", async (count) => {
    const { connection, labels, pending, deliver, settle, sent, begin, end } = await halfReplaced(true);
    const { outcome, frames } = await pending(connection, B);
    const chunk = { ...end, type: "session_snapshot_chunk", index: 0, messages: [] };
    const failures = [failedFrame(A, "new", "replacement"), failedFrame(A, frames[0].data.snapshotStream.id)];
    await deliver(...frames.toSpliced(count, 0, begin, chunk, end, ...failures, eventFrame(A, "late")));
    await settle();
    expect([await outcome, connection.activeSessionId, proved(connection)]).toEqual(["resolved", B, true]);
    expect([labels(), sent("attach").length, sent("reattach").length]).toEqual([["session_replaced"], 1, 1]);
  });

  test.each([0, 1])("the attempt's own failure, after %i frames, fails it and nothing else", async (count) => {
    const { attached, pending, deliver, settle, sent } = await rig();
    const [{ connection, labels }, peer] = [await attached(A), await attached(C)];
    const { outcome, frames } = await pending(connection, B);
    const failures = [failedFrame(B, frames[0].data.snapshotStream.id), failedFrame(B, "stale")];
    await deliver(...frames.slice(0, 1).toSpliced(count, 0, ...failures));
    await settle();
    expect([await outcome, connection.activeSessionId, proved(connection)]).toEqual(["snapshot_failed", A, false]);
    expect([labels(), peer.labels(), proved(peer.connection), sent("attach").length]).toEqual([[], [], true, 2]);
    await connection.reattach(B);
    expect(proved(connection)).toBe(true);
  });

  test.each([0, 1, 2])("another snapshot's failure, after %i frames, does not fail the attempt", async (count) => {
    const { watch, pending, deliver } = await rig();
    const { outcome, frames } = await pending(watch().connection);
    await deliver(...frames.toSpliced(count, 0, failedFrame(A, "stale")));
    expect(await outcome).toBe("resolved");
  });
});
