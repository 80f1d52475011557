import { type DaemonAgentConnection, DaemonAgentConnectionError } from "@holdfast/agent-connection";
import type { ScriptedFrame } from "@holdfast/testkit";
import { describe, expect, test, vi } from "vitest";
import { EMPTY_FENCE, hold } from "../../packages/agent-connection/src/connection/fence.js";
import {
  A,
  attributedFrame,
  B,
  CANARY,
  codeOf,
  correlationId,
  eventFrame,
  lifecycleFrame,
  proved,
  type Rig,
  replacedFrame,
  replacementStream,
  rig,
} from "./rig.js";

describe("rule 8: correlated frames wait for the proof", () => {
  const early = [
    lifecycleFrame(1),
    attributedFrame("one"),
    eventFrame(A, "two", { promptCorrelationId: correlationId }),
  ];

  test.each([0, 1, 4])(
    "those that follow %i frames of the answer are released in order at the commit",
    async (count) => {
      const { watch, pending, deliver } = await rig();
      const { connection, labels } = watch();
      const proofs: boolean[] = [];
      connection.subscribe(() => proofs.push(proved(connection)));
      const { frames } = await pending(connection);
      await deliver(...frames.slice(0, count), ...early);
      expect(labels()).toEqual([]);
      await deliver(...frames.slice(count), eventFrame(A, "live"));
      expect(labels()).toEqual(["prompt_lifecycle", "one", "two", "live"]);
      expect(proofs).toEqual([true, true, true, true]);
    },
  );

  test("those that the snapshot is past are released too, once, and the cursor does not go back", async () => {
    const { attached, pending, deliver, a, settle } = await rig();
    const { connection, labels } = await attached();
    a.emit({ type: "heard" }, correlationId);
    await settle();
    const again = { ...attributedFrame("heard"), meta: { cursor: a.cursor } };
    a.emit({ type: "one" }, correlationId);
    a.emitLifecycle(correlationId, "owned");
    const { frames } = await pending(connection);
    await deliver(again, ...frames);
    expect(labels()).toEqual(["heard", "one", "prompt_lifecycle", "session_resynced"]);
    expect(connection.cursor).toEqual(a.cursor);
  });

  test.each<[string, (setup: Rig, connection: DaemonAgentConnection, answer: ScriptedFrame) => unknown]>([
    ["the echo leaves the capability out", (_setup, _connection, { data }) => data.client.capabilities.pop()],
    ["the answer is invalid", (_setup, _connection, { data }) => delete data.client],
    [
      "the attach is refused",
      (_setup, _connection, answer) => Object.assign(answer, { success: false, error: CANARY }),
    ],
    ["a newer attach takes its place", (_setup, connection) => connection.attach()],
    ["a peer's attach undoes it", ({ attached }) => attached(B, { supportsExtensionUi: false })],
  ])("they are dropped for good if %s", async (_name, spoil) => {
    const setup = await rig();
    const { connection, labels } = await setup.attached();
    const { frames } = await setup.pending(connection);
    await setup.deliver(...early.slice(0, 2));
    await spoil(setup, connection, frames[0]);
    await setup.deliver(...frames);
    await connection.attach();
    expect(labels()).toEqual([]);
  });

  test("those of a conversation that is replaced before the answer are dropped", async () => {
    const { daemon, watch, deliver, a } = await rig();
    const { connection, labels } = watch();
    const gate = daemon.hold("attach");
    const attach = connection.attach();
    const held = await gate;
    a.replace("second");
    await deliver(
      attributedFrame("old"),
      replacedFrame(A, "second"),
      attributedFrame("new"),
      replacedFrame(A, "second"),
    );
    held.release();
    await attach;
    expect(labels()).toEqual(["new"]);
  });

  test("the release stops where a listener ends the attachment", async () => {
    const { watch, pending, deliver } = await rig();
    const { connection, labels } = watch();
    connection.subscribe(() => connection.dispose());
    await deliver(...early, ...(await pending(connection)).frames);
    expect(labels()).toEqual(["prompt_lifecycle"]);
  });
});

describe("rule 9: fences are bounded", () => {
  const KiB = 1024;
  const padded = (padding: unknown) => ({ ...attributedFrame("held"), padding });

  /** Each raises a fence, and gives the frames that commit it. */
  const fences = {
    "before the proof": async ({ pending }: Rig, connection: DaemonAgentConnection) =>
      (await pending(connection)).frames,
    "behind a replacement": async ({ deliver }: Rig, connection: DaemonAgentConnection) => {
      const next = `${connection.sessionId}+`;
      await deliver(replacedFrame(A, next));
      return replacementStream(A, next);
    },
  };

  describe.each(Object.entries(fences))("%s", (_name, raise) => {
    test.each([
      ["128 frames", Array(128).fill(padded(0))],
      ["255 KiB", Array(3).fill(padded("x".repeat(85 * KiB)))],
    ])("it holds %s, and as much again after a commit", async (_size, frames) => {
      const setup = await rig();
      const { connection, labels } = await setup.attached();
      for (const _round of [1, 2]) await setup.deliver(...frames, ...(await raise(setup, connection)));
      expect(labels().filter((label) => label !== "session_replaced")).toEqual(Array(frames.length * 2).fill("held"));
    });

    test("a fence that is retired takes its frames and its weight with it", async () => {
      const setup = await rig();
      const { connection, labels } = await setup.attached();
      const frames = Array(100).fill(padded("x".repeat(2 * KiB)));
      await raise(setup, connection);
      await setup.deliver(...frames);
      await setup.deliver(...frames, ...(await setup.pending(connection)).frames);
      expect(labels()).toEqual(Array(100).fill("held"));
    });

    test.each([
      ["129 frames", Array(129).fill(padded(0))],
      ["256 KiB in two frames", Array(2).fill(padded("x".repeat(128 * KiB)))],
      ["one text of more bytes than characters", [padded("€".repeat(90 * KiB))]],
      ["one key of more bytes than characters", [padded({ ["€".repeat(90 * KiB)]: 0 })]],
      ["many empty values", [padded(Array(40 * KiB).fill(null))]],
    ])("%s overflow it: all is dropped, with one closed, for good", async (_size, frames) => {
      const setup = await rig();
      const { connection, events } = await setup.attached(A, { recoverDaemon() {} });
      await setup.deliver(...frames, ...(await raise(setup, connection)), ...frames);
      expect(await codeOf(connection.attach())).toBe("held_frames_overflow");
      expect(proved(connection)).toBe(false);
      expect(proved((await setup.attached()).connection)).toBe(true);
      setup.client.close();
      const { code, message } = new DaemonAgentConnectionError("held_frames_overflow");
      expect(events).toEqual([{ type: "closed", code, error: message }]);
    });

    test.each([
      ["nesting deeper than the stack is weighed", `${"[".repeat(25_000)}${"]".repeat(25_000)}`, "held"],
      [
        "nesting past the weight is refused",
        `${"[".repeat(200_000)}${"]".repeat(200_000)}`,
        "closed:held_frames_overflow",
      ],
      ["plain data of each kind is weighed", '[null,true,{"length":1000000}]', "held"],
      ["a number that is not finite is refused", "1e999", "closed:held_frames_overflow"],
    ])("%s", async (_case, json, last) => {
      const setup = await rig();
      const { connection, labels } = await setup.attached();
      const commit = await raise(setup, connection);
      setup.daemon.sendBytes(`${JSON.stringify(padded("?")).replace('"?"', json)}\n`);
      await setup.deliver(...commit);
      expect(labels().at(-1)).toBe(last);
    });
  });

  test("an overflow fails the attach that it interrupts", async () => {
    const { watch, pending, deliver } = await rig();
    const { outcome } = await pending(watch().connection);
    await deliver(...Array(129).fill(lifecycleFrame(1)));
    expect(await outcome).toBe("held_frames_overflow");
  });

  test("plain events before the answer overflow nothing, as the snapshot has them", async () => {
    const { watch, pending, deliver } = await rig();
    const { outcome, frames } = await pending(watch().connection);
    await deliver(...Array(200).fill(eventFrame(A, "plain")), ...frames);
    expect(await outcome).toBe("resolved");
  });

  // No socket can carry these values, so they are given to the fence itself.
  const cycle: unknown[] = [];
  cycle.push(cycle);
  const getter = Object.defineProperty({}, "trap", { enumerable: true, get: () => expect.unreachable() });
  test.each(
    [
      ["a cycle", cycle],
      ["a getter", getter],
      ["a toJSON", { toJSON: () => expect.unreachable() }],
      ["a class's instance", new Map()],
      ["a bigint", 1n],
      ["an inherited field", Object.setPrototypeOf([], { inherited: 1 })],
      ["undefined", undefined],
      ["a huge sparse array", Array(2 ** 30)],
    ].map(([name, value]) => ({ name, make: () => value })),
  )("$name is refused, and none of its code is run", ({ make }) => {
    expect(hold(EMPTY_FENCE, padded(make()) as never) === undefined).toBe(true);
  });

  test("a frame is kept as it is, and is neither copied nor stringified", () => {
    const frame = padded({ text: CANARY });
    const spies = [vi.spyOn(JSON, "stringify"), vi.spyOn(globalThis, "structuredClone")];
    const fence = hold(EMPTY_FENCE, frame as never);
    expect(spies.map(({ mock }) => mock.calls.length)).toEqual([0, 0]);
    expect(fence?.frames[0]).toBe(frame);
  });
});
